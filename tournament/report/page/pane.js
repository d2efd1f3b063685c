// One game in the viewer: its table, what is said of it, and its moves.
/** @import {Finding, Game} from "./types.js" */
/** @import {Cursor} from "./boards.js" */
import { paneTitle } from "./boards.js";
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
    const parted =
      finding && (finding.round ?? 0) === view.roundIndex && finding.move + 1 === view.at;
    try {
      patch(table.children[0], feltTable(view));
    } catch (failure) {
      if (!(failure instanceof DamagedRecord)) {
        throw failure;
      }
      fill(table, notice(say("damaged", failure.message)));
    }
    fill(words, parted && span("tag", say("parted")), caption(view));
    fill(boxes, verdicts(view, jump));
    patch(log.children[0], moveLog(view));
    round = view.roundIndex;
    revealCurrentMove(log);
  }

  return { node, draw };
}
