"""What a seat knows when it is to move."""

from __future__ import annotations

from random import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Move:
    """An entry of the history. `tried` is the whole of a Tractor throw that failed."""

    __slots__ = ("move", "phase", "seat", "tried")

    def __init__(self, seat: int, phase: str, move: str, tried: str | None = None) -> None:
        self.seat = seat
        self.phase = phase
        self.move = move
        self.tried = tried

    def __repr__(self) -> str:
        tried = f", {self.tried!r}" if self.tried else ""
        return f"Move({self.seat}, {self.phase!r}, {self.move!r}{tried})"


class View:
    """The fields of a request. One object follows a game: it changes after decide returns."""

    game: str
    first: bool
    """Whether this is the seat's first request of the game."""
    seed: str
    phase: str
    seat: int
    hand: str
    legal: list[str]
    complete: bool
    """False if `legal` is only a selection."""
    cards_left: list[int]
    played: list[str]
    unseen: str
    kitty: str
    leader: int | None
    winner: int | None

    # Dou Dizhu
    landlord: int | None
    last: str
    stake: int

    # Tractor
    level: str
    trump: str | None
    dealer: int | None
    points: int
    trick: list[str]
    flipped: str | None = None
    declared_at: list[int]
    team_levels: list[str]
    round: int
    redeals: int

    def __init__(self, game: str, seed: str) -> None:
        self.game = game
        self.rng = Random(int(seed, 16))
        """Seeded for this game, so that the bot's play can be repeated."""
        self.memory: dict[str, Any] = {}
        """The bot's own notes; empty when a game starts."""
        self._entries: list[Any] = []
        self._moves: list[Move] = []

    @property
    def history(self) -> tuple[Move, ...]:
        """This round's public moves, oldest first."""
        self._moves += [
            Move(*entry[:4])
            if isinstance(entry, list)
            else Move(entry["seat"], entry["phase"], entry["move"], entry.get("tried"))
            for entry in self._entries[len(self._moves) :]
        ]
        return tuple(self._moves)


class Tables:
    """Keeps a view for each table, and brings it up to date from requests."""

    def __init__(self, game: str) -> None:
        self._game = game
        self._views: dict[int, View] = {}

    def _clear(self, table: int, request: dict[str, Any]) -> View:
        if request["first"]:
            view = self._views[table] = View(self._game, request["seed"])
        else:
            view = self._views[table]
            view._entries, view._moves, view.flipped = [], [], None
        return view

    def read_whole(self, request: dict[str, Any]) -> View:
        view = self._clear(0, request)
        view._entries = request.pop("history")
        view.__dict__.update(request)
        return view

    def read_changes(self, requests: list[dict[str, Any]]) -> list[View]:
        views = []
        for request in requests:
            table = request["table"]
            view = self._clear(table, request) if "reset" in request else self._views[table]
            view._entries += request["new"]
            view.__dict__.update(request)
            views.append(view)
        return views
