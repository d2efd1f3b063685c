// What has just happened at a table, in words.
/** @import {Fault} from "./types.js" */
/** @import {Cursor} from "./boards.js" */
/** @import {View} from "./position.js" */
import { cursorAfter } from "./boards.js";
import { cardText } from "./cards.js";
import { data, roundsOf } from "./data.js";
import { classes, div, html, icon, span } from "./dom.js";
import { say, signed } from "./language.js";
import { isHidden, scoringSeat, style } from "./position.js";

/** @param {string} move */
function spoken(move) {
  return style.parse(move).map(cardText).join(" ");
}

/** @param {View} view */
function lastMove(view) {
  const { round, at } = view;
  if (at === 0) {
    return say("dealtOut");
  }
  const { seat, phase, move, tried } = round.moves[at - 1];
  if (phase === "bid") {
    return say(move === "0" ? "did:noBid" : "did:bid", seat, move);
  }
  if (move === "pass") {
    return say("did:pass", seat);
  }
  if (tried) {
    return say("did:throw", seat, spoken(tried), spoken(move));
  }
  return isHidden(view, at - 1) ? say("did:hide", seat) : say(`did:${phase}`, seat, spoken(move));
}

/**
 * The trick that the last move finished, if it did.
 * @param {View} view
 */
export function finishedTrick({ game, round, roundIndex, at }) {
  const { tricks = [], moves } = round;
  const cutShort = game.forfeit && roundIndex === roundsOf(game).length - 1;
  const end = cutShort ? NaN : moves.length;
  return tricks.find((_, index) => (tricks[index + 1]?.start ?? end) === at);
}

/** @param {View} view */
function trickNote(view) {
  const trick = finishedTrick(view);
  if (trick?.winner == null) {
    return [];
  }
  return [say(trick.points ? "trickWithPoints" : "trickWon", trick.winner, trick.points ?? 0)];
}

/**
 * @param {string} headline
 * @param {string} scoreLabel
 * @param {number} score
 * @param {string} detail
 */
function outcomeBox(headline, scoreLabel, score, detail) {
  const figure = div(
    "figure",
    html("data", { value: score }, signed(score)),
    span("small", scoreLabel),
  );
  return div("outcome", div("", html("b", {}, headline), div("small", detail)), figure);
}

/** @param {View} view */
function outcome({ game, round, roundIndex, at }) {
  if (at < round.moves.length) {
    return [];
  }
  const last = roundIndex === roundsOf(game).length - 1;
  const detail = last && game.forfeit ? say("byForfeit") : style.reckoning(round);
  const winner = (/** @type {number} */ seat, /** @type {number} */ score) =>
    game.seats[score > 0 ? seat : (seat + 1) % game.seats.length];
  const { roles } = data.game;
  const headline = say(
    `won:${roles[round.score > 0 ? 0 : 1]}`,
    winner(style.chief(round), round.score),
  );
  const boxes = [outcomeBox(headline, say(`score:${roles[0]}`), round.score, detail)];
  if (game.rounds && last) {
    const won = say("wonMatch", winner(scoringSeat(game), game.score));
    boxes.push(
      outcomeBox(won, say("matchScore"), game.score, say("roundCount", game.rounds.length)),
    );
  }
  return boxes;
}

/**
 * @param {View} view
 * @param {Fault} fault
 * @param {(cursor: Cursor) => void} jump
 */
function faultNote({ game, round, roundIndex, at, viewer }, fault, jump) {
  const cursor = cursorAfter(game, fault);
  const now = cursor.round === roundIndex && cursor.move === at;
  const ends = game.forfeit && fault === game.faults?.at(-1);
  const place = game.rounds
    ? say("atRoundMove", cursor.round + 1, cursor.move)
    : say("atMove", cursor.move);
  // A reason can quote the seat's cards.
  const told = viewer === null || viewer === fault.seat || at === round.moves.length;
  return div(
    classes("fault", now && "now"),
    icon("warning"),
    div(
      "",
      html(
        "b",
        {},
        say("faultBy", say(fault.kind), fault.bot ?? game.seats[fault.seat], fault.seat),
      ),
      " ",
      html("button", { class: "link", click: () => jump(cursor) }, place),
      told && html("bdi", { class: "reason" }, fault.reason),
      div("small", say(ends ? "faultForfeits" : "faultReplaced")),
    ),
  );
}

/**
 * @param {View} view
 * @returns {string}
 */
export function caption(view) {
  return [lastMove(view), ...trickNote(view), ...style.notes(view.round, view.at)].join(
    say("space"),
  );
}

/**
 * The result, once it is reached, and the game's faults.
 * @param {View} view
 * @param {(cursor: Cursor) => void} jump
 */
export function verdicts(view, jump) {
  return [
    ...outcome(view),
    ...(view.game.faults ?? []).map((fault) => faultNote(view, fault, jump)),
  ];
}
