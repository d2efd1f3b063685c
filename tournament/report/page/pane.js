// One game in the viewer: its table, what is said of it, and its moves.
/** @import {Finding, Game} from "./types.js" */
/** @import {Cursor} from "./boards.js" */
/** @import {View} from "./position.js" */
import { cursorAfter, paneTitle } from "./boards.js";
import { caption, verdicts } from "./commentary.js";
import { data } from "./data.js";
import { botName, div, fill, html, notice, patch, span } from "./dom.js";
import { feltTable } from "./felt.js";
import { say } from "./language.js";
import { moveLog } from "./movelog.js";
import { placeIn } from "./playhead.js";
import { DamagedRecord, scoringSeat } from "./position.js";

/**
 * @param {string} name
 * @param {Game} game
 */
function paneHeading(name, game) {
  const first = scoringSeat(game);
  const sides = game.rounds ? ["evenSeats", "oddSeats"] : data.game.roles;
  const side = (/** @type {string} */ role, /** @type {number} */ index) =>
    span(
      "side",
      span("muted", say(role)),
      botName(game.seats[(first + index) % game.seats.length]),
    );
  return div("pane-heading", html("h3", {}, paneTitle(name)), sides.map(side));
}

/**
 * @param {Finding} finding
 * @param {View} view
 */
function partingNote(finding, { game, roundIndex, at }) {
  const { round, move } = cursorAfter(game, finding);
  if (round !== roundIndex || move !== at) {
    return null;
  }
  // A declined declaration is not among the moves, so the table shows what came next.
  const chosen = game === finding.old ? finding.old_move : finding.new_move;
  const declined = finding.phase === "declare" && chosen === "pass";
  return [span("tag", say("parted")), declined && say("declined", finding.seat) + say("space")];
}

/** @param {HTMLElement} box */
function revealCurrentMove(box) {
  const current = /** @type {HTMLElement | null} */ (box.querySelector("[aria-current]"));
  const top = current?.offsetTop ?? 0;
  if (top < box.scrollTop || top + 40 > box.scrollTop + box.clientHeight) {
    box.scrollTop = top - box.clientHeight / 3;
  }
}

/**
 * @param {string} name
 * @param {Game} game
 * @param {Finding | undefined} finding
 * @param {(cursor: Cursor) => void} jump
 */
export function gamePane(name, game, finding, jump) {
  const table = div("stage", div("felt"));
  const words = html("p", { class: "caption", "aria-live": "polite" });
  const boxes = div("verdicts");
  const log = html("div", { class: "log-box", tabindex: -1, click: jumpToMove }, html("ol"));
  const node = div("pane", paneHeading(name, game), table, div("story", words, boxes, log));
  let round = 0;

  /** @param {{target: Element}} event */
  function jumpToMove({ target }) {
    const button = target.closest("button");
    if (button) {
      jump({ round, move: Number(button.value) });
    }
  }

  /**
   * @param {Cursor} cursor
   * @param {number | null} viewer
   */
  function draw(cursor, viewer) {
    const view = { game, viewer, ...placeIn(game, cursor) };
    try {
      patch(table.children[0], feltTable(view));
    } catch (failure) {
      if (!(failure instanceof DamagedRecord)) {
        throw failure;
      }
      fill(table, notice(say("damaged", failure.message)));
    }
    fill(words, finding && partingNote(finding, view), caption(view));
    fill(boxes, verdicts(view, jump));
    patch(log.children[0], moveLog(view));
    round = view.roundIndex;
    revealCurrentMove(log);
  }

  return { node, draw };
}
