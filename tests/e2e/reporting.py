"""Result folders for the tests of the report and its page."""

import itertools
import json
import re
from pathlib import Path

from conftest import records, run, standings

TRUSTED = ["--isolation", "trusted", "--workers", "1"]
HOSTILE_NAMES = [
    "</script><img src=x onerror=alert(1)>",
    "=cmd|\"a\",'b'",
    "\x1b[31m../龙\u202e",
    "__proto__",
]
HOSTILE_REASON = "<!--<script>alert(2)</script> | *a* `b` \x1b]0;title\x07 牌\nnext"


def quick_run(out, *bots, settings=(), flags=(), **options):
    sets = [word for setting in settings for word in ("--set", setting)]
    return run(out, *bots, flags=[*TRUSTED, *sets, *flags], **options)


def write_records(folder, games):
    lines = (json.dumps(game, ensure_ascii=False, separators=(",", ":")) for game in games)
    (folder / "games.jsonl").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def edit_standings(folder, change):
    table = standings(folder)
    change(table)
    (folder / "standings.json").write_text(json.dumps(table))


def hostile_run(out):
    """The first name belongs to a bot that faults."""
    bots = zip(HOSTILE_NAMES, ["sample", "builtin", "random", "builtin"], strict=True)
    Path("hostile.json").write_text(json.dumps({"bots": [{"name": n, "bot": b} for n, b in bots]}))
    folder = quick_run(out, deals=6, seed="<b>seed</b>|", flags=["hostile.json"])
    games = records(folder)
    for fault in (fault for game in games for fault in game.get("faults", [])):
        fault["reason"] = HOSTILE_REASON
    write_records(folder, games)
    return folder


def large_field(out, count, game="doudizhu"):
    """A real board and its standings, copied under other names to every pairing of many bots.

    Bot i is 10 Elo below bot i - 1, and every difference has a half-width of 25.
    """
    folder = quick_run(out, "a=builtin", "b=random", game=game, deals=6)
    names = [f"bot-{i:03}" for i in range(count)]
    pairs = list(itertools.combinations(names, 2))

    def multiply(table):
        bot, pairing = table["bots"][0], table["pairings"][0]
        table["bots"] = [
            {**bot, "rank": i + 1, "name": name, "elo": 2500 - 10 * i, "ci95": 18}
            for i, name in enumerate(names)
        ]
        table["pairings"] = [{**pairing, "a": a, "b": b, "ci95": 25} for a, b in pairs]

    edit_standings(folder, multiply)
    board = "".join((folder / "games.jsonl").read_text().splitlines(keepends=True)[:2])
    with (folder / "games.jsonl").open("w") as file:
        file.writelines(board.replace('"a"', f'"{a}"').replace('"b"', f'"{b}"') for a, b in pairs)
    return folder


def page_data(path):
    text = Path(path).read_text(encoding="utf-8")
    return json.loads(re.search(r'id="data">(.*?)</script>', text, re.DOTALL)[1])
