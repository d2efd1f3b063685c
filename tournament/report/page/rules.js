// The rules and the other conditions under which the games were played.
/** @import {Fact, Rule} from "./types.js" */
import { data } from "./data.js";
import { div, factList, html, section, span } from "./dom.js";
import { grouped, isChinese, moment, say } from "./language.js";

const NOTHING = ["null", "[]"];

/** @param {Rule} rule */
function ruleRow({ key, value, changed, chinese, help }) {
  const names = [html("code", {}, key), html("span", { lang: "zh-Hans" }, chinese)];
  return html(
    "li",
    { class: changed && "changed" },
    div("option", isChinese() ? names.reverse() : names),
    div(
      "value",
      changed && span("tag", say("changedRule")),
      html("code", {}, NOTHING.includes(value) ? say("none") : value),
    ),
    html("div", { class: "muted small", lang: "en" }, help),
  );
}

/**
 * @param {string | undefined} digest
 * @returns {Fact[]}
 */
function conditionFacts(digest) {
  const { seed, seed_hash, on_fault, limits = {}, versions = {} } = data.conditions;
  const code = (/** @type {string | null | undefined} */ text) => text && html("code", {}, text);
  /** @type {[string, string | Node | null | undefined][]} */
  const facts = [
    ["seed", seed == null ? say("seedWithheld") : code(seed)],
    ["seedHash", code(seed_hash)],
    ["digest", code(digest)],
    ["started", data.started && moment(data.started)],
    ["onFault", on_fault && say(`onFault:${on_fault}`)],
  ];
  for (const [key, limit] of Object.entries(limits)) {
    facts.push([key, limit === null ? say("noLimit") : grouped(limit)]);
  }
  for (const [key, version] of Object.entries(versions)) {
    facts.push([key, String(version)]);
  }
  return facts.flatMap(([key, value]) => (value ? [[say(key), value]] : []));
}

/** @param {string} [digest] */
export function rulesSection(digest) {
  const lead = say(data.rules.some((rule) => rule.changed) ? "rulesChanged" : "rulesStandard");
  const options = div("panel padded", html("ul", { class: "options" }, data.rules.map(ruleRow)));
  const conditions = div("panel padded", factList("rows conditions", conditionFacts(digest)));
  return section("rules", say("rulesAndSeed"), lead, options, conditions);
}
