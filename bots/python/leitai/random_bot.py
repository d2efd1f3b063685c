"""Plays any listed move with equal chance: python3 -m leitai.random_bot"""

from __future__ import annotations

from . import Bot, Refuse, View, run


class RandomBot(Bot):
    name = "random"
    description = "Any listed move, with equal chance"
    defaults = {"batch": True}

    def start(self) -> None:
        if not isinstance(self.options["batch"], bool):
            raise Refuse("the option 'batch' is true or false")
        self.many_tables = self.options["batch"]

    def decide(self, view: View) -> str:
        legal = view.legal
        return legal[int(view.rng.random() * len(legal))]


if __name__ == "__main__":
    run(RandomBot())
