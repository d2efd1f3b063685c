// What `leitai diff` found.
/** @import {Diff, Finding} from "./types.js" */
/** @import {Board} from "./boards.js" */
/** @import {Column} from "./table.js" */
import { boards, linkTo } from "./boards.js";
import { html, section, span } from "./dom.js";
import { dealColumn, watchLink } from "./games.js";
import { MISSING, grouped, say, signed } from "./language.js";
import { moveText } from "./movelog.js";
import { dataTable } from "./table.js";

/** @param {Board} board */
function findingOf(board) {
  return /** @type {Finding} */ (board.finding);
}

/** @param {Board} board */
function scoreChange(board) {
  return findingOf(board).new_score - findingOf(board).old_score;
}

/**
 * @param {"old" | "new"} side
 * @returns {Column<Board>[]}
 */
function sideColumns(side) {
  const score = (/** @type {Board} */ board) => findingOf(board)[`${side}_score`];

  /** @param {Board} board */
  function move(board) {
    const { phase, [`${side}_move`]: text } = /** @type {Record<string, any>} */ (findingOf(board));
    return text === null ? MISSING : moveText(phase, text);
  }

  return [
    { title: say(`${side}Move`), cell: move, className: "moves" },
    {
      title: say(`${side}Score`),
      cell: (board) => signed(score(board)),
      sortBy: score,
      className: "number extra",
    },
  ];
}

/** @param {Diff} diff */
export function findingsSection(diff) {
  if (!diff.changed) {
    return section("findings", say("findings"), say("noChange", diff.old, diff.new));
  }
  /** @type {Column<Board>[]} */
  const columns = [
    dealColumn(),
    { title: say("legHeading"), cell: (board) => board.id.leg, className: "place extra" },
    {
      title: say("change"),
      cell: (board) => html("b", {}, signed(scoreChange(board))),
      sortBy: scoreChange,
      className: "number",
    },
    {
      title: say("decision"),
      cell: (board) => say(`phase:${findingOf(board).phase}`),
      sortBy: (board) => findingOf(board).phase,
      className: "extra",
    },
    ...sideColumns("old"),
    ...sideColumns("new"),
    {
      title: span("unseen", say("watch")),
      cell: (board) => watchLink(linkTo(board, {})),
      className: "number",
    },
  ];
  const lead = [
    say("findingsLead", diff.old, diff.new, diff.opponent),
    boards.length < diff.changed
      ? say("someFindings", grouped(boards.length), grouped(diff.changed))
      : "",
  ];
  const table = dataTable(columns, boards, 25);
  return section("findings", say("findings"), lead.join(say("space")), table.node);
}
