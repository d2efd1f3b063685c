// The list of boards to watch.
/** @import {Game, Report} from "./types.js" */
/** @import {Board} from "./boards.js" */
/** @import {Column} from "./table.js" */
import { boards, linkTo } from "./boards.js";
import { sum } from "./data.js";
import { botName, chooser, div, html, icon, section, span } from "./dom.js";
import { MISSING, grouped, say, signed } from "./language.js";
import { scoringSeat } from "./position.js";
import { faultCount } from "./standings.js";
import { dataTable } from "./table.js";

/**
 * @param {Game} game
 * @param {string} bot
 */
function scoreFor(game, bot) {
  return game.seats[scoringSeat(game)] === bot ? game.score : -game.score;
}

/**
 * @param {number} leg
 * @returns {Column<Board>}
 */
function legColumn(leg) {
  const gameOf = (/** @type {Board} */ board) =>
    board.panes.find((pane) => pane.game.leg === leg)?.game;
  return {
    title: say("leg", leg),
    cell(board) {
      const game = gameOf(board);
      const attributes = { href: linkTo(board, { leg }), class: "score-link" };
      return game ? html("a", attributes, signed(scoreFor(game, board.bots[0]))) : MISSING;
    },
    sortBy(board) {
      const game = gameOf(board);
      return game && scoreFor(game, board.bots[0]);
    },
    className: "number extra",
  };
}

/** @param {Board} board */
function faultsIn(board) {
  return sum(board.panes.map((pane) => pane.game.faults?.length ?? 0));
}

/** @param {string} href */
export function watchLink(href) {
  return html("a", { href, class: "watch" }, icon("play"), span("", say("watch")));
}

/** @returns {Column<Board>} */
export function dealColumn() {
  return {
    title: say("deal"),
    cell: (board) => String(board.deal),
    sortBy: (board) => board.deal,
    rising: true,
    className: "place",
  };
}

/** @returns {Column<Board>[]} */
function boardColumns() {
  return [
    dealColumn(),
    {
      title: say("pairing"),
      cell: ({ bots }) =>
        div("versus", botName(bots[0]), span("muted", say("versus")), botName(bots[1])),
      sortBy: ({ bots }) => bots.join(" "),
      rising: true,
    },
    legColumn(0),
    legColumn(1),
    {
      title: say("faults"),
      cell: (board) => faultCount(faultsIn(board)),
      sortBy: faultsIn,
      className: "number",
    },
    {
      title: span("unseen", say("watch")),
      cell: (board) => watchLink(linkTo(board, { leg: board.panes[0].name })),
      className: "number",
    },
  ];
}

/** @param {Report} report */
export function gamesSection({ standings, games, recorded }) {
  const names = standings.bots.map((bot) => bot.name);
  const table = dataTable(boardColumns(), boards, 10);
  const choosers = ["bot", "against"].map((key) =>
    chooser(say(key), [say("anyBot"), ...names], filter),
  );
  const deal = html("input", { type: "number", min: 0, input: filter });
  const faulted = html("input", { type: "checkbox", change: filter });

  function filter() {
    const wanted = choosers.flatMap(({ select }) => names[select.selectedIndex - 1] ?? []);
    const matches = (/** @type {Board} */ board) =>
      wanted.every((name) => board.bots.includes(name)) &&
      (deal.value === "" || board.deal === deal.valueAsNumber) &&
      (!faulted.checked || faultsIn(board) > 0);
    table.setRows(boards.filter(matches));
  }

  /** @param {...string} pair */
  function showPair(...pair) {
    choosers.forEach(
      ({ select }, index) => (select.selectedIndex = names.indexOf(pair[index]) + 1),
    );
    filter();
  }

  const fields = div(
    "fields",
    choosers.map(({ node }) => node),
    html("label", { class: "field" }, span("label", say("deal")), deal),
    boards.some(faultsIn) && html("label", { class: "field check" }, faulted, say("onlyFaults")),
  );
  const held = games.length < recorded ? "someGames" : recorded ? "allGames" : "noGames";
  const lead = say(held, grouped(games.length), grouped(recorded));
  const list = games.length > 0 && [
    fields,
    table.node,
    div("footnote", say("boardNote")),
    games.length < recorded && div("footnote", say("otherGames")),
  ];
  return { node: section("games", say("watchGames"), lead, list), showPair };
}
