/** @import {Bot, FaultKind, Reason, Report} from "./types.js" */
/** @import {Column} from "./table.js" */
import { boardOf, cursorAfter, linkTo } from "./boards.js";
import { data } from "./data.js";
import { botName, div, html, section, span } from "./dom.js";
import { grouped, say } from "./language.js";
import { faultCount, faultsOf, nameColumn } from "./standings.js";
import { dataTable } from "./table.js";

/** @type {FaultKind[]} */
const FAULT_KINDS = ["illegal", "crash", "timeout", "protocol"];

/** @param {Bot[]} faulty */
function countTable(faulty) {
  /** @type {Column<Bot>[]} */
  const byKind = FAULT_KINDS.map((kind) => ({
    title: say(kind),
    cell: (bot) => span(bot.faults[kind] ? "" : "muted", grouped(bot.faults[kind])),
    sortBy: (bot) => bot.faults[kind],
    className: "number",
  }));
  /** @type {Column<Bot>} */
  const total = {
    title: say("total"),
    cell: (bot) => faultCount(faultsOf(bot)),
    sortBy: faultsOf,
    className: "number extra",
  };
  return dataTable([nameColumn(), total, ...byKind], faulty, 10).node;
}

/**
 * A link to the fault itself, if its game is in the page.
 * @param {Reason} example
 */
function faultLink({ bot, opponent, deal, leg, reason }) {
  const board = boardOf(deal, [bot, opponent]);
  const game = board?.panes.find((pane) => pane.game.leg === leg)?.game;
  const fault = game?.faults?.find((candidate) => candidate.reason === reason);
  if (!board || !game || !fault) {
    return say("dealNumber", deal);
  }
  const href = linkTo(board, { leg, ...cursorAfter(game, fault) });
  return html("a", { href }, say("dealNumber", deal));
}

/** @param {Reason[]} reasons */
function reasonTable(reasons) {
  /** @type {Column<Reason>[]} */
  const columns = [
    {
      title: say("bot"),
      cell: (entry) => [botName(entry.bot), div("muted small", say(entry.kind))],
      sortBy: (entry) => entry.bot,
      rising: true,
      className: "bot",
    },
    { title: say("reason"), cell: (entry) => html("bdi", {}, entry.reason), className: "reason" },
    {
      title: say("timesRecorded"),
      cell: (entry) => grouped(entry.count),
      sortBy: (entry) => entry.count,
      className: "number extra",
    },
    { title: say("firstSeen"), cell: faultLink, className: "number" },
  ];
  return dataTable(columns, reasons, 10).node;
}

/** @param {Report} report */
export function faultsSection({ standings, reasons }) {
  const faulty = standings.bots.filter(faultsOf).sort((a, b) => faultsOf(b) - faultsOf(a));
  if (!faulty.length) {
    return section("faults", say("faults"), say("noFaults"));
  }
  const lead = say(data.conditions.on_fault === "forfeit" ? "faultsForfeit" : "faultsBuiltin");
  return section(
    "faults",
    say("faults"),
    lead,
    countTable(faulty),
    reasons.length > 0 && [reasonTable(reasons), div("footnote", say("reasonsNote"))],
  );
}
