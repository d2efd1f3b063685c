// The shape of the data that the page is given. Only the type checker reads this file.

/**
 * @typedef {object} Move
 * @property {number} seat
 * @property {"bid" | "declare" | "bury" | "play"} phase
 * @property {string} move
 * @property {string} [tried] A failed throw.
 */

/** @typedef {{start: number, winner: number | null, points?: number}} Trick */

/**
 * One deal as games.jsonl has it.
 * @typedef {object} Round
 * @property {string[]} hands
 * @property {string} kitty
 * @property {Move[]} moves
 * @property {Trick[]} [tricks]
 * @property {number} score
 * @property {number | null} [landlord]
 * @property {number} [stake]
 * @property {number} [bombs]
 * @property {boolean} [spring]
 * @property {number | null} [dealer]
 * @property {string} [level]
 * @property {string | null} [trump]
 * @property {number} [points]
 * @property {string | null} [flipped]
 * @property {number} [first_dealt]
 * @property {number} [redeals]
 * @property {string[]} [team_levels]
 * @property {number[]} [declared_at]
 * @property {number} [kitty_multiplier]
 * @property {number} [penalty]
 */

/** @typedef {"illegal" | "crash" | "timeout" | "protocol"} FaultKind */

/**
 * @typedef {object} Fault
 * @property {number} seat
 * @property {FaultKind} kind
 * @property {string} reason
 * @property {string} [bot]
 * @property {number} [move]
 * @property {number} [round]
 */

/**
 * @typedef {object} GameFields
 * @property {number} deal
 * @property {number} leg
 * @property {string[]} seats
 * @property {string[]} [bidders]
 * @property {Round[]} [rounds] In a match, which has a `score` but no other field of a round.
 * @property {Fault[]} [faults]
 * @property {boolean} [forfeit]
 */

/** @typedef {Round & GameFields} Game */

/**
 * @typedef {object} Bot
 * @property {number} rank
 * @property {string} name
 * @property {number | null} elo
 * @property {number | null} ci95
 * @property {number} games
 * @property {number | null} win_rate
 * @property {number | null} mean_score
 * @property {number | null} score_ci95
 * @property {Record<string, {games: number, wins: number, mean_score: number | null}>} [roles]
 * @property {Record<FaultKind, number>} faults
 */

/**
 * standings.json without its pairings.
 * @typedef {object} Standings
 * @property {number} deals
 * @property {number} games
 * @property {boolean} complete
 * @property {string} [digest]
 * @property {string} [rank_by]
 * @property {{bot: string, elo: number} | null} [anchor]
 * @property {boolean} [prior_limited]
 * @property {Bot[]} bots
 */

/**
 * Bots a and b by their place in the standings, then a's results.
 * @typedef {[a: number, b: number, lost: number, tied: number, won: number,
 *   winRate: number | null, meanScore: number | null, eloDiff: number | null,
 *   ci95: number | null, los: number | null]} Pairing
 */

/**
 * Equal faults of one bot, and the first of them.
 * @typedef {object} Reason
 * @property {string} bot
 * @property {FaultKind} kind
 * @property {string} reason
 * @property {number} count
 * @property {string} opponent
 * @property {number} deal
 * @property {number} leg
 */

/** @typedef {{elo: number | null, ci95: number | null, faults: number} | null} Rating */
/** @typedef {{name: string, ratings: Rating[], change: number | null}} Series */

/**
 * @typedef {object} History
 * @property {{bot: string, elo: number}} anchor
 * @property {{name: string, started: string | null}[]} runs
 * @property {Series[]} bots
 */

/**
 * @typedef {object} Report
 * @property {Standings} standings
 * @property {[number, number][]} ranks For each bot, the ranks that it cannot be told apart from.
 * @property {Pairing[]} pairings
 * @property {History} [history]
 * @property {Reason[]} reasons
 * @property {number} recorded The number of games in games.jsonl.
 * @property {Game[]} games
 */

/**
 * @typedef {object} Finding
 * @property {number} deal
 * @property {number} leg
 * @property {number} old_score
 * @property {number} new_score
 * @property {number | null} round
 * @property {number} move
 * @property {number} seat
 * @property {string} phase
 * @property {string | null} old_move
 * @property {string | null} new_move
 * @property {Game} old
 * @property {Game} new
 */

/**
 * @typedef {object} Diff
 * @property {string} old
 * @property {string} new
 * @property {string} opponent
 * @property {number} deals
 * @property {number} games
 * @property {number} changed
 * @property {number} score_change
 * @property {Finding[]} findings
 */

/**
 * @typedef {object} Conditions
 * @property {string | null} [seed]
 * @property {string} [seed_hash]
 * @property {string} [on_fault]
 * @property {Record<string, number | null>} [limits]
 * @property {Record<string, number>} [versions]
 */

/** @typedef {{key: string, value: string, changed: boolean, chinese: string, help: string}} Rule */

/**
 * A page has either a report or a diff.
 * @typedef {object} PageData
 * @property {string} version
 * @property {{name: string, title: string, chinese: string, roles: string[]}} game
 * @property {Rule[]} rules
 * @property {Conditions} conditions
 * @property {string | null} [started]
 * @property {Report} [report]
 * @property {Diff} [diff]
 */

/**
 * @typedef {object} Card
 * @property {string} face As the records write it.
 * @property {string} suit S, H, D or C; empty for a joker.
 * @property {string} rank 2 to A, with T for ten; B or R for a joker.
 * @property {boolean} [trump]
 * @property {number} [points]
 * @property {boolean} [faded] Not dealt yet, or taken back after a failed throw.
 * @property {boolean} [raised] Just taken from the kitty.
 */

/** @typedef {string | Node} Content */
/** @typedef {[label: string, value: Content]} Fact */

/**
 * What the viewer needs to know of a game. `at` is the number of the round's moves made so far.
 * @typedef {object} GameStyle
 * @property {string[]} sides The places at the table, from the near one, in playing order.
 * @property {string[]} emblem The faces shown beside the title.
 * @property {(text: string) => Card[]} parse
 * @property {(round: Round) => {hands: Card[][], kitty: Card[]}} deal
 * @property {(round: Round) => number} chief The landlord's or dealer's seat.
 * @property {(round: Round) => number} pickup The `at` from which the chief holds the kitty.
 * @property {(round: Round, at: number, seat: number) => string | null} role Null until known.
 * @property {(round: Round, at: number, cards: Card[]) => Card[]} arrange Sorts and marks.
 * @property {(round: Round, at: number, seat: number) => number} dealt Cards that a seat has got.
 * @property {(round: Round, at: number, viewer: number | null) => boolean} seesKitty
 * @property {(round: Round, at: number) => Fact[]} facts
 * @property {(round: Round, at: number) => string[]} notes
 * @property {(round: Round) => string} reckoning How the round's score came about.
 * @property {() => Content[]} legend
 */

export {};
