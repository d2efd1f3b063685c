/** @import {Card, Fact, GameStyle, Round} from "./types.js" */
import { say } from "./language.js";

const DOUDIZHU_RANKS = "3456789TJQKA2BR";

/**
 * The records have no suits, so each copy of a rank is given one for looks.
 * @param {string} text
 * @param {number[]} copies How many of each rank have been given one; updated.
 * @returns {Card[]}
 */
function suitedCards(text, copies = []) {
  return [...text].map((rank) => {
    const height = DOUDIZHU_RANKS.indexOf(rank);
    copies[height] = (copies[height] ?? 0) + 1;
    return { face: rank, rank, suit: height > 12 ? "" : "SHCD"[(height + copies[height]) % 4] };
  });
}

/** @param {Round} round */
function bidsOf(round) {
  return round.moves.filter((move) => move.phase === "bid");
}

/**
 * It never ends in a game that is forfeited during the bidding.
 * @param {Round} round
 */
function auctionEnd(round) {
  const bids = bidsOf(round);
  const open = "bidders" in round && bids.length < 3 && bids.at(-1)?.move !== "3";
  return open ? Infinity : bids.length;
}

/**
 * @param {Round} round
 * @param {number} at
 * @returns {Fact[]}
 */
function stakeFacts(round, at) {
  const bombs = round.moves.slice(0, at).filter(({ move }) => /^(BR|(.)\2{3})$/.test(move)).length;
  const bids = bidsOf(round).map(({ move }) => Number(move));
  const stake = at < auctionEnd(round) ? Math.max(0, ...bids.slice(0, at)) : (round.stake ?? 1);
  return [
    [say("stake"), String(stake)],
    [say("bombs"), String(bombs)],
    [say("multiplier"), `×${2 ** bombs}`],
  ];
}

/**
 * @param {Round} round
 * @param {number} at
 */
function auctionNotes(round, at) {
  const bids = bidsOf(round);
  if (at === 0 || at !== auctionEnd(round) || round.landlord == null) {
    return [];
  }
  const nobody = bids.length === 3 && bids.every(({ move }) => move === "0");
  return [say(nobody ? "nobodyBid" : "auctionWon", round.landlord)];
}

/** @type {GameStyle} */
export const doudizhu = {
  sides: ["south", "east", "west"],
  emblem: ["A", "2", "B", "R"],
  parse: (text) => suitedCards(text),
  deal(round) {
    /** @type {number[]} */
    const copies = [];
    const hands = round.hands.map((hand) => suitedCards(hand, copies));
    return { hands, kitty: suitedCards(round.kitty, copies) };
  },
  chief: (round) => round.landlord ?? 0,
  pickup: auctionEnd,
  role: (round, at, seat) =>
    at < auctionEnd(round) ? null : seat === round.landlord ? "landlord" : "peasant",
  arrange(_round, _at, cards) {
    const height = (/** @type {Card} */ card) => DOUDIZHU_RANKS.indexOf(card.rank);
    return [...cards].sort((a, b) => height(b) - height(a));
  },
  dealt: () => Infinity,
  seesKitty: (round, at, viewer) => viewer === null || at >= auctionEnd(round),
  facts: stakeFacts,
  notes: auctionNotes,
  reckoning: ({ stake = 1, bombs = 0, spring }) =>
    say(spring ? "stakeAndSpring" : "stakeAndBombs", stake, bombs),
  legend: () => [say("suitsForLooks")],
};
