// The page's front: a banner with the main figures, then each section.
/** @import {Diff, Fact, Report} from "./types.js" */
import { fan } from "./cards.js";
import { data, sum } from "./data.js";
import { botName, div, factList, html, span } from "./dom.js";
import { faultsSection } from "./faults.js";
import { findingsSection } from "./findings.js";
import { gamesSection } from "./games.js";
import { heatmapSection } from "./heatmap.js";
import { historySection } from "./history.js";
import { grouped, isChinese, say, signed } from "./language.js";
import { style } from "./position.js";
import { rolesSection } from "./roles.js";
import { rulesSection } from "./rules.js";
import { faultsOf, standingsSection } from "./standings.js";

/** The game's name in the page's language, then in the other. */
export function gameTitles() {
  const titles = [data.game.title, data.game.chinese];
  return isChinese() ? titles.reverse() : titles;
}

/** @param {Report} report */
function reportFront(report) {
  const { bots, deals, games, complete } = report.standings;
  const list = gamesSection(report);
  /** @type {Fact[]} */
  const figures = [
    [say("bots"), grouped(bots.length)],
    [say("deals"), grouped(deals)],
    [say("games"), grouped(games)],
    [say("faults"), grouped(sum(bots.map(faultsOf)))],
  ];
  if (games > 0) {
    figures.unshift([
      say(report.ranks[0][1] > 1 ? "closeLeader" : "leader"),
      botName(bots[0].name),
    ]);
  }
  const sections = [
    standingsSection(report),
    report.history && historySection(report.history),
    heatmapSection(report, list.showPair),
    rolesSection(report),
    faultsSection(report),
    list.node,
    rulesSection(report.standings.digest),
  ];
  return { kind: say(complete ? "results" : "resultsSoFar"), figures, sections };
}

/** @param {Diff} diff */
function diffFront(diff) {
  /** @type {Fact[]} */
  const figures = [
    [say("old"), botName(diff.old)],
    [say("new"), botName(diff.new)],
    [say("games"), grouped(diff.games)],
    [say("changedGames"), grouped(diff.changed)],
    [say("scoreChange"), signed(diff.score_change)],
  ];
  return { kind: say("comparison"), figures, sections: [findingsSection(diff), rulesSection()] };
}

export function overview() {
  const front = data.report ? reportFront(data.report) : diffFront(/** @type {Diff} */ (data.diff));
  const sections = front.sections.filter((section) => section != null);
  const [title, otherTitle] = gameTitles();
  const emblem = fan(
    style.emblem.flatMap((text) => style.parse(text)).map((card) => ({ ...card, points: 0 })),
  );
  const words = div(
    "words",
    div("kind", front.kind),
    html("h1", {}, title, " ", span("other-title", otherTitle)),
    factList("figures", front.figures),
  );
  const banner = div(
    "banner",
    div("width", words, html("div", { class: "emblem", "aria-hidden": "true" }, emblem)),
  );
  const links = sections.map(({ id }) => html("a", { href: `#${id}` }, say(`nav:${id}`)));
  return { node: div("overview", banner, div("width", sections)), links };
}
