"""Gives each listed move a value, and makes the best. Start by improving the value functions."""

from leitai import Bot, View, doudizhu, run, tractor


def doudizhu_value(view: View, move: str) -> float:
    if view.phase == "bid":
        return -abs(int(move) - view.hand.count("2"))
    if move == view.hand:
        return 1000
    if move == "pass":
        partner_wins = view.landlord not in (view.seat, view.winner)
        return 100 if partner_wins else -100
    rest = doudizhu.without(view.hand, move)
    broken_up = len(set(move) & set(rest))
    value = 3 * len(move) - doudizhu.RANKS.index(move[-1]) - 6 * broken_up
    return value - 50 if doudizhu.is_bomb(move) else value


def tractor_value(view: View, move: str) -> float:
    cards = tractor.cards(move)
    if view.phase == "declare":
        return len(cards)
    heights = sum(tractor.height(card, view.trump, view.level) for card in cards)
    trumps = sum(tractor.group(card, view.trump, view.level) == tractor.TRUMPS for card in cards)
    if view.phase == "bury":
        return -heights - 13 * trumps - tractor.points(move)
    if not view.trick:
        return heights if len(set(cards)) == 1 else -1
    if view.winner == (view.seat + 2) % 4:
        return 2 * tractor.points(move) - heights - 13 * trumps
    return heights + 13 * trumps - tractor.points(move)


class MyBot(Bot):
    name = "{{name}}"
    version = "0.1"
    author = ""
    email = ""
    description = "Makes the listed move that it values most"
    # True as long as each game is kept in view.memory, and chance comes from view.rng.
    many_tables = True

    def decide(self, view: View) -> str:
        value = doudizhu_value if view.game == "doudizhu" else tractor_value
        return max(view.legal, key=lambda move: (value(view, move), view.rng.random()))


if __name__ == "__main__":
    run(MyBot())
