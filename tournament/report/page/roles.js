/** @import {Bot, Report} from "./types.js" */
/** @import {Column} from "./table.js" */
import { data } from "./data.js";
import { div, html, section, span } from "./dom.js";
import { grouped, percent, say, signed } from "./language.js";
import { BOTS_AT_FIRST, nameColumn } from "./standings.js";
import { dataTable } from "./table.js";

/**
 * @param {string} role
 * @returns {Column<Bot>[]}
 */
function roleColumns(role) {
  /** @param {Bot} bot */
  function winRate(bot) {
    const results = bot.roles?.[role];
    return results?.games ? results.wins / results.games : null;
  }

  /** @param {Bot} bot */
  function meter(bot) {
    const { wins = 0, games = 0 } = bot.roles?.[role] ?? {};
    const bar = html("i", { style: `width:${percent(winRate(bot) ?? 0)}` });
    const title = say("winsOf", grouped(wins), grouped(games));
    return html(
      "div",
      { class: "meter", title },
      span("", percent(winRate(bot))),
      div("track", bar),
    );
  }

  const meanScore = (/** @type {Bot} */ bot) => bot.roles?.[role]?.mean_score;
  return [
    { title: say("winsAs", say(role)), cell: meter, sortBy: winRate, className: "role" },
    {
      title: say("meanScore"),
      cell: (bot) => signed(meanScore(bot), 2),
      sortBy: meanScore,
      className: "number",
    },
  ];
}

/**
 * A match has no roles, and so no such section.
 * @param {Report} report
 */
export function rolesSection({ standings: { bots } }) {
  const { roles } = data.game;
  if (!bots.some((bot) => bot.roles?.[roles[0]])) {
    return null;
  }
  /** @type {Column<Bot>[]} */
  const columns = [nameColumn(), ...roles.flatMap(roleColumns)];
  const table = dataTable(columns, bots, bots.length > BOTS_AT_FIRST ? 10 : BOTS_AT_FIRST);
  return section("roles", say("roles"), say("rolesLead"), table.node);
}
