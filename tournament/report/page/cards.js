// Playing cards, drawn without images or fonts of symbols.
/** @import {Card} from "./types.js" */
import { classes, html, icon, span } from "./dom.js";
import { say } from "./language.js";

/** @type {Record<string, string | undefined>} */
const SUIT_SIGNS = { S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e", C: "♣\ufe0e" };

/** @param {string} rank */
export function rankText(rank) {
  return rank === "B" || rank === "R" ? say(`joker:${rank}`) : rank === "T" ? "10" : rank;
}

/** @param {string} suit */
export function suitSign(suit) {
  return SUIT_SIGNS[suit] ?? "";
}

/**
 * The suit is named only where the game has suits.
 * @param {Card} card
 */
export function cardText({ face, suit, rank }) {
  return (face.length > 1 ? suitSign(suit) : "") + rankText(rank);
}

/** @param {Card} card */
export function isRed({ suit, rank }) {
  return suit === "H" || suit === "D" || rank === "R";
}

/** @param {Card} card */
function cardPrint({ suit, rank }) {
  if (!suit) {
    return [span("joker-word", "JOKER"), icon("jester", "pip")];
  }
  const corner = [span(rank === "T" ? "index ten" : "index", rankText(rank)), icon(suit, "suit")];
  const court = "JQK".includes(rank);
  return [...corner, court ? span("court", icon("crown"), icon(suit)) : icon(suit, "pip")];
}

/** @param {Card} card */
export function cardFace(card) {
  const { trump, points, faded, raised } = card;
  const className = classes(
    "card",
    isRed(card) && "red",
    card.rank === "R" && "big-joker",
    trump && "trump",
    faded && "faded",
    raised && "raised",
  );
  return html(
    "span",
    { class: className, "data-face": card.face },
    cardPrint(card),
    span("marks", Boolean(points) && span("points", String(points)), trump && icon("star")),
  );
}

/**
 * Overlapping cards that wrap into rows.
 * @param {Card[]} cards
 * @param {boolean} faceUp
 */
export function fan(cards, faceUp = true) {
  const label = faceUp ? cards.map(cardText).join(" ") : say("cardCount", cards.length);
  const attributes = { class: faceUp ? "fan" : "fan backs", role: "img", "aria-label": label };
  return html(
    "div",
    attributes,
    cards.map((card) => (faceUp ? cardFace(card) : span("card back"))),
  );
}
