// The card table.
/** @import {Fact} from "./types.js" */
/** @import {Position, View} from "./position.js" */
import { cursorAfter } from "./boards.js";
import { fan } from "./cards.js";
import { finishedTrick } from "./commentary.js";
import { botName, classes, div, factList, html, icon, span } from "./dom.js";
import { say } from "./language.js";
import { moveText } from "./movelog.js";
import { playerOf, positionAt, style, trickStops } from "./position.js";
import { teamLevels } from "./tractor.js";

/**
 * The viewer sits at the near side, and play goes anticlockwise.
 * @param {View} view
 * @param {number} seat
 */
function sideOf({ viewer }, seat) {
  const { sides } = style;
  return sides[(seat - (viewer ?? 0) + sides.length) % sides.length];
}

/**
 * @param {View} view
 * @param {number} seat
 */
function hasFaulted(view, seat) {
  const { game, roundIndex, at } = view;
  return (game.faults ?? []).some((fault) => {
    const { round, move } = cursorAfter(game, fault);
    const past = round < roundIndex || (round === roundIndex && move <= at);
    return past && fault.seat === seat && fault.bot === playerOf(view, seat, at);
  });
}

/**
 * @param {View} view
 * @param {Position} position
 * @param {number} seat
 */
function seatArea(view, { hands }, seat) {
  const { round, at, viewer } = view;
  // In a match's first round, declaring decides who deals.
  const undecided = view.game.rounds && view.roundIndex === 0 && at < style.pickup(round) - 1;
  const role = !undecided && style.role(round, at, seat);
  const next = round.moves[at];
  const plate = div(
    // Who declares next is not known at the table.
    classes("plate", next?.seat === seat && next.phase !== "declare" && "to-act"),
    span("seat-number", String(seat)),
    botName(playerOf(view, seat, at)),
    hasFaulted(view, seat) && html("span", { title: say("faults") }, icon("warning")),
    role && span(classes("role-tag", seat === style.chief(round) && "chief"), say(role)),
    span("count", String(hands[seat].length)),
  );
  const faceUp = viewer === null || viewer === seat;
  const cards = fan(style.arrange(round, at, hands[seat]), faceUp);
  return html("div", { class: `seat ${sideOf(view, seat)}`, "data-seat": seat }, plate, cards);
}

/**
 * Each seat's latest move in the trick, auction or declaring that the last move belongs to.
 * @param {View} view
 * @param {Position} position
 */
function trickArea(view, { shown }) {
  const { round, at } = view;
  const start = trickStops(round).findLast((stop) => stop < at) ?? 0;
  const latest = new Map();
  for (let index = start; index < at; index++) {
    if (round.moves[index].phase !== "bury") {
      latest.set(round.moves[index].seat, index);
    }
  }
  const winner = finishedTrick(view)?.winner;
  const plays = [...latest].map(([seat, index]) => {
    const { phase, move } = round.moves[index];
    const cards = style.arrange(round, at, shown[index]);
    const className = classes(
      "play",
      sideOf(view, seat),
      index === at - 1 && "latest",
      seat === winner && "won",
    );
    const content = cards.length ? fan(cards) : div("speech", moveText(phase, move));
    return div(className, content, seat === winner && icon("crown", "winner"));
  });
  return div("trick", plays);
}

/**
 * @param {View} view
 * @param {Position} position
 */
function scoreboard({ game, round, at, viewer }, { kitty, buried }) {
  const levels = game.rounds && teamLevels(round);
  /** @type {Fact[]} */
  const facts = [...style.facts(round, at)];
  if (levels) {
    facts.push([say("teamLevels"), levels]);
  }
  const pile = fan(style.arrange(round, at, kitty), style.seesKitty(round, at, viewer));
  const label = span("label", say(buried ? "buried" : "kitty"));
  return div("scoreboard", factList("figures", facts), div("kitty", label, pile));
}

/** @param {View} view */
export function feltTable(view) {
  const position = positionAt(view.round, view.at);
  const seats = view.game.seats.map((_, seat) => seatArea(view, position, seat));
  const cloth = div(`cloth seats-${seats.length}`, seats, trickArea(view, position));
  return div("felt", scoreboard(view, position), cloth);
}
