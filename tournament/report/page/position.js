// Where the cards lie after some of a round's moves.
/** @import {Card, Game, GameStyle, Round} from "./types.js" */
import { data } from "./data.js";
import { doudizhu } from "./doudizhu.js";
import { tractor } from "./tractor.js";

/** @type {Record<string, GameStyle>} */
const STYLES = { doudizhu, tractor };
export const style = STYLES[data.game.name];

/** A record whose moves do not fit its hands. */
export class DamagedRecord extends Error {}

/**
 * A seat of the side that the game's `score` is for.
 * @param {Game} game
 */
export function scoringSeat(game) {
  return game.rounds ? 0 : style.chief(game);
}

/**
 * The values of `at` where stepping by trick stops: the deal, the first lead, and each trick's end.
 * @param {Round} round
 */
export function trickStops({ tricks = [], moves }) {
  return [...new Set([0, ...tricks.map((trick) => trick.start), moves.length])];
}

/**
 * @param {Card[]} hand Loses the cards.
 * @param {string} text
 */
function takeCards(hand, text) {
  return style.parse(text).map(({ face }) => {
    const index = hand.findIndex((card) => card.face === face);
    if (index < 0) {
      throw new DamagedRecord(text);
    }
    return hand.splice(index, 1)[0];
  });
}

/**
 * @typedef {object} Position
 * @property {Card[][]} hands
 * @property {Card[]} kitty As dealt, or as buried.
 * @property {boolean} buried
 * @property {Card[][]} shown For each move made, the cards that it put on the table.
 */

/**
 * @param {Round} round
 * @param {number} at
 * @returns {Position}
 */
export function positionAt(round, at) {
  const { hands, kitty } = style.deal(round);
  /** @type {Position} */
  const position = { hands, kitty, buried: false, shown: [] };
  const pickup = style.pickup(round);
  const pickUp = () =>
    hands[style.chief(round)].push(...kitty.map((card) => ({ ...card, raised: at === pickup })));

  if (pickup === 0) {
    pickUp();
  }
  round.moves.slice(0, at).forEach(({ seat, phase, move, tried }, index) => {
    if (index + 1 === pickup) {
      pickUp();
    }
    const hand = phase === "declare" ? [...hands[seat]] : hands[seat];
    const returned = takeCards([...hand], tried ?? "");
    const cards = phase === "bid" || move === "pass" ? [] : takeCards(hand, move);
    if (phase === "bury") {
      Object.assign(position, {
        kitty: cards.map((card) => ({ ...card, raised: false })),
        buried: true,
      });
    }
    takeCards(returned, tried ? move : "");
    const faded = returned.map((card) => ({ ...card, faded: true }));
    position.shown.push(phase === "bury" ? [] : [...cards, ...faded]);
  });
  position.hands = hands.map((hand, seat) =>
    hand.map((card, index) => ({ ...card, faded: index >= style.dealt(round, at, seat) })),
  );
  return position;
}

/**
 * @typedef {object} View What one table shows.
 * @property {Game} game
 * @property {Round} round
 * @property {number} roundIndex
 * @property {number} at How many of the round's moves have been made.
 * @property {number | null} viewer The seat whose view it is; null shows all hands.
 */

/**
 * Whether the viewer may not see this move's cards.
 * @param {View} view
 * @param {number} index
 */
export function isHidden({ round, viewer }, index) {
  const { phase, seat } = round.moves[index];
  return phase === "bury" && viewer !== null && viewer !== seat;
}

/**
 * The bot at a seat when a move was made. An auction can hand a seat to the other bot.
 * @param {View} view
 * @param {number} seat
 * @param {number} index
 */
export function playerOf({ game, round }, seat, index) {
  return (round.moves[index]?.phase === "bid" && game.bidders ? game.bidders : game.seats)[seat];
}
