/** @import {Bot, Report} from "./types.js" */
/** @import {Column} from "./table.js" */
import { sum } from "./data.js";
import { botName, div, html, icon, notice, section, span } from "./dom.js";
import { fixed, grouped, margin, percent, say, signed } from "./language.js";
import { axisOver, intervalOf } from "./scale.js";
import { dataTable } from "./table.js";

export const BOTS_AT_FIRST = 25;
const FEW_DEALS = 30;

/** @param {Bot} bot */
export function faultsOf(bot) {
  return sum(Object.values(bot.faults));
}

/** @param {number} count */
export function faultCount(count) {
  return count ? span("fault-count", icon("warning"), grouped(count)) : span("muted", "0");
}

/** @returns {Column<{name: string}>} */
export function nameColumn() {
  return {
    title: say("bot"),
    cell: (bot) => botName(bot.name),
    sortBy: (bot) => bot.name,
    rising: true,
    className: "bot",
  };
}

/**
 * @param {Report} report
 * @param {Bot} bot
 */
function rankCell(report, bot) {
  const [from, to] = report.ranks[bot.rank - 1];
  const range = html(
    "span",
    { class: "range", title: say("rangeHelp", from, to) },
    `≈ ${from}–${to}`,
  );
  return [
    span(bot.rank === 1 && from === to ? "rank first" : "rank", String(bot.rank)),
    from < to && range,
  ];
}

/**
 * Draws the interval of whatever the bots are ranked by.
 * @param {Report} report
 * @returns {Column<Bot>}
 */
function intervalColumn({ standings }) {
  const byScore = standings.rank_by === "score";
  const ends = (/** @type {Bot} */ bot) =>
    byScore ? intervalOf(bot.mean_score, bot.score_ci95) : intervalOf(bot.elo, bot.ci95);
  const axis = axisOver(standings.bots.flatMap(ends), 5);
  const left = (/** @type {number} */ value) => `left:${percent(axis.place(value), 2)}`;
  const label = (/** @type {number} */ tick) => html("span", { style: left(tick) }, String(tick));

  /** @param {Bot} bot */
  function cell(bot) {
    const [low, high] = ends(bot);
    if (low === undefined) {
      return null;
    }
    const width = percent(axis.place(high) - axis.place(low), 2);
    const digits = byScore ? 2 : 0;
    return html(
      "div",
      {
        class: "plot",
        role: "img",
        "aria-label": `${fixed(low, digits)} – ${fixed(high, digits)}`,
      },
      axis.ticks.map((tick) => html("i", { class: "tick", style: left(tick) })),
      high > low && html("i", { class: "spread", style: `${left(low)};width:${width}` }),
      html("i", { class: "estimate", style: left((low + high) / 2) }),
    );
  }
  const title = div("axis", span("unseen", say("interval")), axis.ticks.map(label));
  return { title, cell, className: "interval" };
}

/**
 * @param {Report} report
 * @returns {Column<Bot>[]}
 */
function standingsColumns(report) {
  return [
    {
      title: say("rank"),
      cell: (bot) => rankCell(report, bot),
      sortBy: (bot) => bot.rank,
      rising: true,
      className: "place",
    },
    nameColumn(),
    {
      title: "Elo",
      cell: (bot) => [html("b", {}, fixed(bot.elo)), span("margin", margin(bot.ci95))],
      sortBy: (bot) => bot.elo,
      className: "number",
    },
    {
      title: say("faults"),
      cell: (bot) => faultCount(faultsOf(bot)),
      sortBy: faultsOf,
      className: "number",
    },
    intervalColumn(report),
    {
      title: say("winRate"),
      cell: (bot) => percent(bot.win_rate),
      sortBy: (bot) => bot.win_rate,
      className: "number extra",
    },
    {
      title: say("meanScore"),
      cell: (bot) => [signed(bot.mean_score, 2), span("margin", margin(bot.score_ci95, 2))],
      sortBy: (bot) => bot.mean_score,
      className: "number extra",
    },
    {
      title: say("games"),
      cell: (bot) => grouped(bot.games),
      sortBy: (bot) => bot.games,
      className: "number extra",
    },
  ];
}

/** @param {Report} report */
export function standingsSection(report) {
  const { bots, anchor, rank_by, complete, deals, prior_limited } = report.standings;
  const table = dataTable(standingsColumns(report), bots, BOTS_AT_FIRST);
  const search = html("input", { type: "search", input: filter });

  function filter() {
    const wanted = search.value.toLowerCase();
    table.setRows(bots.filter((bot) => bot.name.toLowerCase().includes(wanted)));
  }

  const lead = [
    say(rank_by === "score" ? "rankedByScore" : "rankedByElo"),
    anchor ? say("anchored", anchor.bot, anchor.elo) : say("centred"),
  ];
  const finder = html("label", { class: "field" }, span("label", say("findBot")), search);
  return section(
    "standings",
    say("standings"),
    lead.join(say("space")),
    !complete && notice(say("incomplete")),
    deals < FEW_DEALS && notice(say("fewDeals")),
    bots.length > BOTS_AT_FIRST && div("fields", finder),
    table.node,
    report.ranks.some(([from, to]) => from < to) && div("footnote", say("rangeNote")),
    prior_limited && deals > 0 && div("footnote", say("priorLimited")),
  );
}
