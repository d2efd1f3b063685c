"""Dou Dizhu cards: one character each, as in "33345TJ". A pass has none."""

from __future__ import annotations

RANKS = "3456789TJQKA2BR"
"""Low to high. B and R are the small and the big joker."""


def cards(move: str) -> str:
    """The cards of a move."""
    return "" if move == "pass" else move


def move_of(some: str) -> str:
    """The move that plays these cards, spelt as in view.legal."""
    return "".join(sorted(some, key=RANKS.index)) or "pass"


def counts(some: str) -> list[int]:
    """How many there are of each of RANKS."""
    return [some.count(rank) for rank in RANKS]


def without(hand: str, move: str) -> str:
    """What is left of the hand."""
    for card in cards(move):
        hand = hand.replace(card, "", 1)
    return hand


def is_bomb(move: str) -> bool:
    """Whether the move doubles the score: four of a kind, or the rocket."""
    return move == "BR" or (len(move) == 4 and move == move[0] * 4)
