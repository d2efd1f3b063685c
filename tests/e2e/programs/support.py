"""What the tests of bot programs share."""

import sys
import textwrap
from pathlib import Path

PYTHON = f"{sys.executable} -S"  # starts sooner
NO_FAULTS = {"illegal": 0, "crash": 0, "timeout": 0, "protocol": 0}


def settings(*pairs):
    return [word for pair in pairs for word in ("--set", pair)]


def script(text, protocol="cmd"):
    """Writes a program, and returns it as a BOT named "bot"."""
    Path("bot.py").write_text(textwrap.dedent(text))
    return f"{protocol}:{PYTHON} bot.py"


def kit_bot(body):
    """The same for a bot made with the kit, from the body of its class."""
    body = textwrap.indent(textwrap.dedent(body), "    ")
    return script(f"import os, time, leitai\nclass Mine(leitai.Bot):\n{body}\nleitai.run(Mine())\n")


def log_of(name):
    return next(Path("out").rglob(f"{name}.log")).read_text()
