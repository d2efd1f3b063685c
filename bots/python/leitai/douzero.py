"""Runs a DouZero-style agent unchanged: python3 -m leitai.douzero MODULE:CLASS

"FILE.py CLASS" does too, and lets the referee see the file. One agent is made for each position.
Its constructor gets `position` if it has such a parameter, and the entrant's options as keywords,
with "{position}" in a string replaced.
"""

from __future__ import annotations

import inspect
import os
import sys
from collections.abc import Callable, Iterable
from importlib import import_module
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Any, Protocol

from . import Bot, Refuse, View, doudizhu, run

POSITIONS = ("landlord", "landlord_down", "landlord_up")
"""In playing order."""

_NUMBER = dict(zip(doudizhu.RANKS, (*range(3, 15), 17, 20, 30)))
_LETTER = {number: letter for letter, number in _NUMBER.items()}


def _numbers(move: str) -> list[int]:
    return [_NUMBER[card] for card in doudizhu.cards(move)]


class InfoSet:
    """DouZero's description of a position. Each list is new, as agents change them freely."""

    def __init__(self, view: View) -> None:
        landlord = view.landlord or 0
        position = {(landlord + turn) % 3: name for turn, name in enumerate(POSITIONS)}
        plays = [entry for entry in view.history if entry.phase == "play"]
        moves = [entry.move for entry in plays]

        self.player_position = position[view.seat]
        self.player_hand_cards = _numbers(view.hand)
        self.other_hand_cards = _numbers(view.unseen)
        self.all_handcards = None  # in DouZero it shows the hidden hands
        self.num_cards_left_dict = {name: view.cards_left[seat] for seat, name in position.items()}
        self.three_landlord_cards = _numbers(doudizhu.without(view.kitty, view.played[landlord]))
        self.legal_actions = [_numbers(move) for move in sorted(view.legal, key="pass".__eq__)]
        self.card_play_action_seq = [_numbers(move) for move in moves]
        self.last_move = _numbers(view.last)
        self.last_two_moves = [_numbers(move) for move in ["", "", *moves][:-3:-1]]
        self.bomb_num = sum(map(doudizhu.is_bomb, moves))
        self.last_pid = "landlord"
        self.last_move_dict: dict[str, list[int]] = {name: [] for name in POSITIONS}
        self.played_cards: dict[str, list[int]] = {name: [] for name in POSITIONS}
        for entry in plays:
            self.last_move_dict[position[entry.seat]] = _numbers(entry.move)
            self.played_cards[position[entry.seat]] += _numbers(entry.move)
            if entry.move != "pass":
                self.last_pid = position[entry.seat]


class Agent(Protocol):
    def act(self, infoset: InfoSet) -> Iterable[int]: ...


def _import_file(path: str) -> ModuleType:
    """Needs no listing of the file's folder, which the sandbox may refuse."""
    module = ModuleType(os.path.basename(path)[: -len(".py")])
    module.__file__ = os.path.abspath(path)
    sys.modules[module.__name__] = module
    sys.path.insert(0, os.path.dirname(module.__file__))
    SourceFileLoader(module.__name__, module.__file__).exec_module(module)
    return module


def _load(reference: str) -> Callable[..., Agent]:
    place, _, name = reference.rpartition(":")
    if not place:
        raise Refuse(f"name the agent as MODULE:CLASS or FILE.py CLASS, not '{reference}'")
    try:
        module = _import_file(place) if place.endswith(".py") else import_module(place)
    except ModuleNotFoundError as missing:
        raise Refuse(f"{missing}; in the sandbox, list its folder under `read`") from None
    maker: Callable[..., Agent] = getattr(module, name)
    return maker


class DouZeroBot(Bot):
    """Agents draw on the global generators and may keep state, so it plays one table at a time."""

    games = ("doudizhu",)

    def __init__(self, reference: str) -> None:
        self.name = self._reference = reference
        self._agents: dict[str, Agent] = {}

    def takes_option(self, key: str) -> bool:
        return True  # the agent's constructor refuses what it does not know

    def start(self) -> None:
        if self.rules["bidding"]:
            raise Refuse("DouZero's agents cannot bid; turn rules.doudizhu.bidding off")
        maker = _load(self._reference)
        for position in POSITIONS:
            keywords: dict[str, Any] = {
                key: value.replace("{position}", position) if isinstance(value, str) else value
                for key, value in self.options.items()
            }
            if "position" in inspect.signature(maker).parameters:
                keywords["position"] = position
            self._agents[position] = maker(**keywords)

    def decide(self, view: View) -> str:
        infoset = InfoSet(view)
        action = self._agents[infoset.player_position].act(infoset)
        return doudizhu.move_of("".join(_LETTER[card] for card in action))


if __name__ == "__main__":
    run(DouZeroBot(":".join(sys.argv[1:])))
