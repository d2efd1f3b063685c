"""The bot's end of the JSON-lines protocol."""

from __future__ import annotations

import json
import os
import random
import sys

from .bot import Bot, Refuse
from .view import Tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ABOUT = ("name", "version", "author", "email", "description", "games", "many_tables")


def _claim_stdout() -> int:
    """Keeps stdout for replies. What is printed, or still buffered, goes to the log instead."""
    replies = os.dup(1)
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    return replies


# Under the referee this happens on import, since libraries print while they load.
_early_claim = _claim_stdout() if os.environ.get("LEITAI_BOT") else None


def _report(problem: Exception) -> str:
    """Logs the traceback, and returns the one line that goes into the fault's record."""
    import traceback

    traceback.print_exc()
    place = traceback.extract_tb(problem.__traceback__)[-1]
    text = f"{type(problem).__name__}: {problem}"
    if not isinstance(problem, SyntaxError):
        text += f" ({os.path.basename(place.filename)}, line {place.lineno})"
    if isinstance(problem, PermissionError):
        text += "; in the sandbox a bot writes no file, and reads only what its `read` lists"
    return text


def _start(bot: Bot, hello: dict[str, Any]) -> None:
    for key in hello["options"]:
        if not bot.takes_option(key):
            raise Refuse(f"unknown option '{key}'; it takes {', '.join(bot.defaults) or 'none'}")
    bot.game = hello["game"]
    bot.rules = hello["rules"]
    bot.options = {**bot.defaults, **hello["options"]}
    bot.start()


def _greet(bot: Bot, hello: dict[str, Any]) -> dict[str, Any]:
    reply: dict[str, Any] = {"compact": True}
    try:
        if hello["game"] in bot.games:
            _start(bot, hello)
    except Refuse as refusal:
        reply["error"] = str(refusal) or "no reason given"
    except Exception as problem:
        reply["error"] = _report(problem)
    reply.update((key, getattr(bot, key)) for key in _ABOUT)
    return reply


def _seed_globals(seed: str) -> None:
    """Lets a bot that knows nothing of view.rng repeat its games too."""
    number = int(seed, 16)
    random.seed(number)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(number % 2**32)
    if "torch" in sys.modules:
        sys.modules["torch"].manual_seed(number)


def _answer(bot: Bot, tables: Tables, request: dict[str, Any]) -> dict[str, Any]:
    if request["type"] == "batch":
        return {"moves": bot.decide_many(tables.read_compact(request["requests"]))}
    view = tables.read_whole(request)
    if view.first and not bot.many_tables:
        _seed_globals(view.seed)
    return {"move": bot.decide(view)}


def run(bot: Bot) -> None:
    """Answers the referee until its input ends."""
    encode = json.JSONEncoder(separators=(",", ":")).encode
    decode = json.JSONDecoder().raw_decode
    with open(_early_claim or _claim_stdout(), "wb") as replies:
        tables = Tables("")
        for line in sys.stdin.buffer:
            request = decode(line.decode())[0]
            if request["type"] == "hello":
                tables = Tables(request["game"])
                reply = encode(_greet(bot, request))
            else:
                try:
                    reply = encode(_answer(bot, tables, request))
                except Exception as problem:
                    reply = encode({"error": _report(problem)})
            replies.write(reply.encode() + b"\n")
            replies.flush()
