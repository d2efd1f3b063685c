/** @import {Card, Fact, GameStyle, Round} from "./types.js" */
import { cardText, rankText, suitSign } from "./cards.js";
import { sum } from "./data.js";
import { icon, span } from "./dom.js";
import { say, signed } from "./language.js";

const TRACTOR_RANKS = "23456789TJQKA";
// Black and red in turn, so that neighbouring suits stand apart in a hand.
const SUIT_ORDER = "SHCD";
/** @type {Record<string, number | undefined>} */
const CARD_POINTS = { 5: 5, T: 10, K: 10 };

/**
 * @param {string} text
 * @returns {Card[]}
 */
function tractorCards(text) {
  return (text.match(/\S+/g) ?? []).map((face) =>
    face === "BJ" || face === "RJ"
      ? { face, suit: "", rank: face[0] }
      : { face, suit: face[0], rank: face[1], points: CARD_POINTS[face[1]] },
  );
}

/** @param {Round} round */
function declarationCount(round) {
  return round.moves.filter((move) => move.phase === "declare").length;
}

/**
 * While seats are declaring, the standing declaration's suit.
 * @param {Round} round
 * @param {number} at
 */
function trumpAt(round, at) {
  if (at >= declarationCount(round)) {
    return round.trump ?? null;
  }
  return at ? tractorCards(round.moves[at - 1].move)[0].suit || "N" : null;
}

/**
 * Marks the trumps and puts them first, from the highest down; then each plain suit.
 * @param {Round} round
 * @param {number} at
 * @param {Card[]} cards
 */
function arrangeByTrump(round, at, cards) {
  const trump = trumpAt(round, at);

  /** @param {Card} card */
  function order({ suit, rank }) {
    if (!suit) {
      return rank === "R" ? 0 : 1;
    }
    const suitPlace = suit === trump ? 0 : 1 + SUIT_ORDER.indexOf(suit);
    return rank === round.level
      ? 2 + suitPlace
      : 20 * (suitPlace + 1) - TRACTOR_RANKS.indexOf(rank);
  }

  return cards
    .map((card) => ({
      ...card,
      trump: !card.suit || card.suit === trump || card.rank === round.level,
    }))
    .sort((a, b) => order(a) - order(b));
}

/**
 * The points in the tricks that the attackers have won so far.
 * @param {Round} round
 * @param {number} at
 */
function trickPoints({ tricks = [], dealer }, at) {
  const won = tricks.filter(
    ({ start, winner }) => start + 4 <= at && winner !== null && (winner - (dealer ?? 0)) % 2,
  );
  return sum(won.map((trick) => trick.points ?? 0));
}

/** @param {string} level */
function levelText(level) {
  return level === "N" ? say("jokerLevel") : rankText(level);
}

/**
 * @param {Round} round
 * @param {number} at
 * @returns {Fact[]}
 */
function trumpFacts(round, at) {
  const trump = trumpAt(round, at);
  const points = at === round.moves.length ? round.points : trickPoints(round, at);
  return [
    [say("trump"), trump ? `${suitSign(trump)} ${say(`suit:${trump}`)}`.trim() : "?"],
    [say("level"), levelText(round.level ?? "?")],
    [say("attackersPoints"), span("", String(points), span("target", " / 80"))],
  ];
}

/**
 * @param {Round} round
 * @param {number} at
 */
function dealingNotes(round, at) {
  const declarations = declarationCount(round);
  const dealt = at > 0 && at <= declarations ? round.declared_at?.[at - 1] : undefined;
  const notes = [
    at === 0 && round.redeals && say("redealt", round.redeals),
    at === 0 && round.flipped && say("flipped", cardText(tractorCards(round.flipped)[0])),
    dealt && dealt < 100 && say("declaredAt", dealt),
  ];
  return notes.flatMap((note) => note || []);
}

/**
 * @param {Round} round
 * @param {number} at
 * @param {number} seat
 */
function cardsDealt(round, at, seat) {
  const first = round.first_dealt ?? round.dealer ?? 0;
  const dealt = round.moves[at - 1]?.phase === "declare" ? round.declared_at?.[at - 1] : undefined;
  return dealt === undefined ? Infinity : Math.ceil((dealt - ((seat - first + 4) % 4)) / 4);
}

/** @param {Round} round */
function pointsReckoning(round) {
  const { points = 0, penalty = 0, kitty_multiplier: multiplier = 0 } = round;
  const inTricks = trickPoints(round, Infinity);
  const inKitty = points - inTricks - penalty;
  const parts = [
    say("pointsInTricks", inTricks),
    inKitty && multiplier && say("pointsInKitty", inKitty / multiplier, multiplier),
    penalty && say("pointsInPenalties", signed(penalty)),
  ].filter(Boolean);
  return parts.length > 1
    ? say("pointsFrom", points, parts.join(say("comma")))
    : say("pointsTaken", points);
}

/** @type {GameStyle} */
export const tractor = {
  sides: ["south", "east", "north", "west"],
  emblem: ["HK HK", "HA HA"],
  parse: tractorCards,
  deal: (round) => ({ hands: round.hands.map(tractorCards), kitty: tractorCards(round.kitty) }),
  chief: (round) => round.dealer ?? 0,
  pickup: (round) => declarationCount(round) + 1,
  role({ dealer }, _at, seat) {
    if (dealer == null) {
      return null;
    }
    return seat === dealer ? "dealer" : (seat - dealer) % 2 ? "attacker" : "defender";
  },
  arrange: arrangeByTrump,
  dealt: cardsDealt,
  seesKitty: (round, at, viewer) =>
    viewer === null || (viewer === round.dealer && at > declarationCount(round)),
  facts: trumpFacts,
  notes: dealingNotes,
  reckoning: pointsReckoning,
  legend: () => [
    span("key", span("swatch", icon("star")), say("trumpCard")),
    span("key", span("points", "10"), say("pointCard")),
  ],
};

/** @param {Round} round */
export function teamLevels({ team_levels }) {
  return team_levels?.map(levelText).join(" : ");
}
