// Who beats whom: a table of figures for a small field, and a picture for a large one.
/** @import {Pairing, Report} from "./types.js" */
import { clamp } from "./data.js";
import { botName, chooser, div, factList, fill, html, section, span } from "./dom.js";
import { grouped, margin, percent, say, signed } from "./language.js";
import { faultCount, faultsOf } from "./standings.js";

const MOST_BOTS_IN_TABLE = 16;
// Blue and orange, which colour-blind readers can tell apart.
const WINNING = [38, 118, 205];
const LOSING = [226, 122, 22];
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @typedef {(row: number, column: number) => Pairing | undefined} Meetings */
/** @typedef {(row: number, column: number) => void} Pick */

/**
 * @param {Pairing} pairing
 * @returns {Pairing}
 */
function reversed([a, b, lost, tied, won, winRate, meanScore, eloDiff, ci95, los]) {
  const rest = (/** @type {number | null} */ share) => (share === null ? null : 1 - share);
  const minus = (/** @type {number | null} */ value) => value && -value;
  return [b, a, won, tied, lost, rest(winRate), minus(meanScore), minus(eloDiff), ci95, rest(los)];
}

/**
 * @param {Report} report
 * @returns {Meetings}
 */
function meetingsOf(report) {
  const count = report.standings.bots.length;
  const byBots = new Map(report.pairings.map((pair) => [pair[0] * count + pair[1], pair]));
  return (row, column) => {
    const other = byBots.get(column * count + row);
    return other ? reversed(other) : byBots.get(row * count + column);
  };
}

/**
 * Translucent, so that an even result takes the colour of the page in either theme.
 * @param {number} winRate
 */
function shade(winRate) {
  const strength = 0.06 + 0.72 * Math.abs(2 * winRate - 1) ** 0.8;
  const colour = winRate === 0.5 ? [128, 128, 128] : winRate > 0.5 ? WINNING : LOSING;
  return `rgb(${colour.join(" ")} / ${strength.toFixed(2)})`;
}

/**
 * @param {string[]} names
 * @param {Meetings} meetings
 * @param {Pick} pick
 */
function heatTable(names, meetings, pick) {
  const cells = [...names.keys()].map((row) =>
    names.map((_, column) => {
      const winRate = meetings(row, column)?.[5];
      const style = winRate != null && `background:${shade(winRate)}`;
      const attributes = { style, class: !style && "unplayed", click: () => pick(row, column) };
      return html("td", attributes, style && percent(winRate, 0));
    }),
  );
  const label = (/** @type {string} */ scope, /** @type {number} */ index) =>
    html("th", { scope }, span("muted", String(index + 1)), botName(names[index]));
  const top = html(
    "tr",
    {},
    html("td"),
    names.map((_, column) => label("col", column)),
  );
  const rows = cells.map((row, index) => html("tr", {}, label("row", index), row));
  const attributes = { class: names.length > 7 ? "heat dense" : "heat" };
  const table = html("table", attributes, html("thead", {}, top), html("tbody", {}, rows));
  /** @type {Pick} */
  const mark = (row, column) => {
    table.querySelector(".picked")?.classList.remove("picked");
    cells[row][column].classList.add("picked");
  };
  return { node: table, mark };
}

/**
 * @param {string[]} names
 * @param {Meetings} meetings
 * @param {Pick} pick
 */
function heatPicture(names, meetings, pick) {
  const count = names.length;
  const canvas = html("canvas", { width: count, height: count, click: point });
  const paint = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (let row = 0; row < count; row++) {
    for (let column = 0; column < count; column++) {
      const winRate = meetings(row, column)?.[5];
      if (winRate != null) {
        paint.fillStyle = shade(winRate);
        paint.fillRect(column, row, 1, 1);
      }
    }
  }

  /** @param {MouseEvent} event */
  function point({ offsetX, offsetY }) {
    const index = (/** @type {number} */ offset) =>
      clamp(Math.floor((offset / canvas.clientWidth) * count), 0, count - 1);
    pick(index(offsetY), index(offsetX));
  }

  const ranks = [0, 0.25, 0.5, 0.75, 1].map((part) => String(Math.round(1 + part * (count - 1))));
  const scale = (/** @type {string} */ side) =>
    div(
      side,
      ranks.map((rank) => span("", rank)),
    );
  const area = div("area", canvas, html("i", { class: "across" }), html("i", { class: "down" }));
  /** @type {Pick} */
  const mark = (row, column) => {
    area.style.cssText = `--count:${count};--row:${row};--column:${column}`;
  };
  return { node: div("heat-picture", scale("ranks top"), scale("ranks left"), area), mark };
}

/**
 * @param {Report} report
 * @param {Pairing} pairing
 */
function pairingFacts({ standings }, pairing) {
  const [a, b, lost, tied, won, winRate, meanScore, eloDiff, ci95, los] = pairing;
  const faults = [a, b].map((index) => faultCount(faultsOf(standings.bots[index])));
  return factList("rows", [
    [say("winRate"), percent(winRate)],
    [say("boardCounts"), [won, tied, lost].map(grouped).join(" / ")],
    [say("meanScore"), signed(meanScore, 2)],
    [say("eloDifference"), `${signed(eloDiff)} ${margin(ci95)}`],
    [say("superiority"), percent(los)],
    [say("faultsOfBoth"), span("", faults[0], " / ", faults[1])],
  ]);
}

function heatLegend() {
  const stops = [0, 0.25, 0.499, 0.501, 0.75, 1].map((rate) => `${shade(rate)} ${percent(rate)}`);
  const bar = html("i", { style: `background:linear-gradient(90deg,${stops.join()})` });
  return div("heat-legend", say("rowLoses"), bar, say("rowWins"));
}

/**
 * @param {Report} report
 * @param {(a: string, b: string) => void} showGames
 */
export function heatmapSection(report, showGames) {
  const names = report.standings.bots.map((bot) => bot.name);
  const meetings = meetingsOf(report);
  const map = (names.length > MOST_BOTS_IN_TABLE ? heatPicture : heatTable)(names, meetings, pick);
  const ranked = names.map((name, index) => `${index + 1}. ${name}`);
  const first = chooser(say("bot"), ranked, (index) => pick(index, picked[1]));
  const second = chooser(say("against"), ranked, (index) => pick(picked[0], index));
  const readout = html("div", { "aria-live": "polite" });
  let picked = [0, 0];

  /** @type {Pick} */
  function pick(row, column) {
    picked = [row, column].map((index) => clamp(index, 0, names.length - 1));
    [first.select.selectedIndex, second.select.selectedIndex] = picked;
    map.mark(picked[0], picked[1]);
    const pairing = meetings(picked[0], picked[1]);
    const click = () => showGames(names[picked[0]], names[picked[1]]);
    const link = html("a", { href: "#games", click }, say("theirGames"));
    fill(
      readout,
      pairing ? [pairingFacts(report, pairing), link] : div("footnote", say("neverMet")),
    );
  }

  /** @param {KeyboardEvent} event */
  function keydown(event) {
    const step = ARROWS[event.key];
    if (step && !event.altKey) {
      event.preventDefault();
      pick(picked[0] + step[0], picked[1] + step[1]);
    }
  }

  pick(
    0,
    Math.max(
      0,
      names.findIndex((_, column) => meetings(0, column)),
    ),
  );
  const attributes = { tabindex: 0, role: "group", "aria-label": say("headToHead"), keydown };
  const grid = html("div", { class: "scroller", ...attributes }, map.node);
  const detail = div("pairing", div("fields", first.node, second.node), readout);
  const panel = div("panel head-to-head", div("map", grid, heatLegend()), detail);
  return section("head-to-head", say("headToHead"), say("headToHeadLead"), panel);
}
