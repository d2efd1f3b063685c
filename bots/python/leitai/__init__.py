"""Write a Leitai bot: subclass Bot, and pass an instance to run.

The modules leitai.doudizhu and leitai.tractor have helpers for cards.
"""

from .bot import Bot, Refuse
from .serve import run
from .view import Move, View

__all__ = ["Bot", "Move", "Refuse", "View", "run"]
