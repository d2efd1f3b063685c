// Ratings over a series of runs.
/** @import {History, Series} from "./types.js" */
/** @import {Column} from "./table.js" */
import { chooser, div, fill, html, section, span, svg } from "./dom.js";
import { MISSING, fixed, margin, moment, say, signed } from "./language.js";
import { axisOver, intervalOf } from "./scale.js";
import { faultCount, nameColumn } from "./standings.js";
import { dataTable } from "./table.js";

const COLOURED_LINES = 6;
const RUNS_IN_TABLE = 5;
const CHART = { height: 320, top: 12, bottom: 30, left: 44, labelGap: 16, letterWidth: 7 };

/** @typedef {{x: (run: number) => number, y: (elo: number) => number}} Plane */

/**
 * @param {string} text
 * @param {number} length
 */
function shortened(text, length) {
  const letters = [...text];
  return letters.length > length ? `${letters.slice(0, length - 1).join("")}…` : text;
}

/** @param {Series} series */
function pointsOf(series) {
  return series.ratings.flatMap((rating, run) =>
    rating?.elo == null ? [] : [{ run, elo: rating.elo, ci95: rating.ci95 }],
  );
}

/**
 * @param {Series} series
 * @param {Plane} plane
 * @param {number} colour Negative for a line in the background.
 */
function seriesLine(series, { x, y }, colour) {
  const points = pointsOf(series);
  const path = (/** @type {number} */ side) =>
    points.map(({ run, elo, ci95 }) => `${x(run)},${y(elo + side * (ci95 ?? 0))}`);
  const line = svg("polyline", { points: path(0).join(" ") });
  if (colour < 0) {
    return svg("g", { class: "series faint" }, line);
  }
  const band = svg("polygon", { points: [...path(1), ...path(-1).reverse()].join(" ") });
  const dots = points.map(({ run, elo, ci95 }) => {
    const title = svg("title", {}, `${series.name}: ${fixed(elo)} ${margin(ci95)}`);
    return svg("circle", { cx: x(run), cy: y(elo), r: points.length > 30 ? 1.5 : 3.5 }, title);
  });
  return svg("g", { class: `series colour-${colour}` }, band, line, dots);
}

/**
 * Names each line at its end, so that nothing hangs on colour alone.
 * @param {Series[]} chosen
 * @param {Plane} plane
 * @param {number} left
 * @param {number} length
 */
function lineLabels(chosen, { y }, left, length) {
  const labels = chosen
    .map((series, colour) => ({ series, colour, top: y(pointsOf(series).at(-1)?.elo ?? 0) }))
    .sort((a, b) => a.top - b.top);
  let above = -Infinity;
  return labels.map(({ series, colour, top }, index) => {
    const lowest = CHART.height - CHART.bottom - (labels.length - 1 - index) * CHART.labelGap;
    above = Math.min(Math.max(top, above + CHART.labelGap), lowest);
    const attributes = { class: `line-label colour-${colour}`, x: left, y: above + 4 };
    return svg("text", attributes, shortened(series.name, length));
  });
}

/**
 * @param {History} history
 * @param {Series[]} chosen
 * @param {number} width
 */
function ratingChart({ runs, bots }, chosen, width) {
  const { height, top, bottom, left, letterWidth } = CHART;
  const nameLength = width < 600 ? 9 : 18;
  const right = width - (nameLength + 2) * letterWidth;
  const ends = bots.flatMap(pointsOf).flatMap((point) => intervalOf(point.elo, point.ci95));
  const axis = axisOver(ends, 7);
  /** @type {Plane} */
  const plane = {
    x: (run) => left + 12 + ((right - left - 12) * run) / (runs.length - 1),
    y: (elo) => height - bottom - (height - top - bottom) * axis.place(elo),
  };
  const grid = axis.ticks.flatMap((tick) => [
    svg("line", { x1: left, x2: right, y1: plane.y(tick), y2: plane.y(tick) }),
    svg("text", { x: left - 6, y: plane.y(tick) + 4, "text-anchor": "end" }, String(tick)),
  ]);
  const stride = Math.ceil((runs.length - 1) / Math.max(1, Math.floor((right - left) / 130)));
  const runLabels = runs.map((run, index) => {
    const attributes = { x: plane.x(index), y: height - 8, "text-anchor": "middle" };
    const shown = (runs.length - 1 - index) % stride === 0;
    return shown && svg("text", attributes, shortened(run.name, 17));
  });
  return svg(
    "svg",
    { width, height, role: "img", "aria-label": say("history") },
    svg("g", { class: "grid" }, grid, runLabels),
    bots
      .filter((series) => !chosen.includes(series))
      .map((series) => seriesLine(series, plane, -1)),
    chosen.map((series, colour) => seriesLine(series, plane, colour)),
    lineLabels(chosen, plane, right + 10, nameLength),
  );
}

/** @param {History} history */
function historyTable({ runs, bots }) {
  /** @type {Column<Series>[]} */
  const byRun = runs.map((run, index) => ({
    title: html("span", { title: run.started && moment(run.started) }, shortened(run.name, 20)),
    cell({ ratings }) {
      const rating = ratings[index];
      if (!rating) {
        return MISSING;
      }
      const faults = rating.faults > 0 && faultCount(rating.faults);
      return [faults, " ", fixed(rating.elo), span("margin", margin(rating.ci95))];
    },
    sortBy: ({ ratings }) => ratings[index]?.elo,
    className: index === runs.length - 1 ? "number" : "number extra",
  }));
  /** @type {Column<Series>} */
  const change = {
    title: say("change"),
    cell: (series) => html("b", {}, signed(series.change)),
    sortBy: (series) => series.change,
    className: "number",
  };
  return dataTable([nameColumn(), ...byRun.slice(-RUNS_IN_TABLE), change], bots, 10).node;
}

/** @param {History} history */
export function historySection(history) {
  const rated = history.bots.filter((series) => pointsOf(series).length);
  const chart = div("chart");
  let chosen = rated.slice(0, COLOURED_LINES);

  function draw() {
    if (chart.clientWidth) {
      fill(chart, ratingChart(history, chosen, chart.clientWidth));
    }
  }

  /** @param {number} index */
  function highlight(index) {
    chosen = index ? [rated[index - 1]] : rated.slice(0, COLOURED_LINES);
    draw();
  }

  new ResizeObserver(draw).observe(chart);
  const names = [say("leaders"), ...rated.map((series) => series.name)];
  const picker = chooser(say("highlight"), names, highlight);
  return section(
    "history",
    say("history"),
    say("historyLead", history.anchor.bot, history.anchor.elo),
    rated.length > COLOURED_LINES && div("fields", picker.node),
    div("panel padded", chart),
    historyTable(history),
  );
}
