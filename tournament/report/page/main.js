// Puts the page together, and shows the overview or the viewer as the address says.
import { PANE_KEY, boardOfLink } from "./boards.js";
import { data } from "./data.js";
import { div, fill, html, notice, span } from "./dom.js";
import { say } from "./language.js";
import { gameTitles, overview } from "./overview.js";
import { applySettings, settingsButtons } from "./settings.js";
import { boardViewer } from "./viewer.js";

const watching = div("watching");
let front = div("overview");
/** @type {ReturnType<typeof boardViewer> | null} */
let viewer = null;

/** @param {URLSearchParams} link */
function openViewer(link) {
  const board = boardOfLink(link);
  const wanted = link.get(PANE_KEY);
  if (!board?.panes.some((pane) => wanted === null || pane.name === wanted)) {
    const back = html("a", { href: "#top" }, say("back"));
    fill(watching, div("width", notice(say(data.report ? "gameNotHere" : "findingNotHere")), back));
    return;
  }
  viewer = boardViewer(board, link);
  fill(watching, viewer.node);
  viewer.draw();
  scrollTo(0, 0);
  watching.querySelector("h2")?.focus({ preventScroll: true });
}

function followAddress() {
  const link = new URLSearchParams(location.hash.slice(1));
  const returning = front.hidden;
  viewer = null;
  fill(watching);
  front.hidden = link.has("deal");
  if (front.hidden) {
    openViewer(link);
  } else if (returning) {
    // The browser could not scroll to a section that was hidden.
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }
}

function drawPage() {
  const { node, links } = overview();
  const brand = html("a", { class: "brand", href: "#top" }, span("seal", "擂"), span("", "Leitai"));
  const bar = div("width", brand, html("nav", {}, links), settingsButtons(drawPage));
  front = node;
  document.title = `${gameTitles()[0]} · ${say(data.report ? "results" : "comparison")} · Leitai`;
  fill(
    /** @type {HTMLElement} */ (document.getElementById("page")),
    html("header", {}, bar),
    html("main", {}, front, watching),
    html("footer", { class: "width" }, say("writtenBy", data.version)),
  );
  followAddress();
}

applySettings();
drawPage();
addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => viewer?.keydown(event));
