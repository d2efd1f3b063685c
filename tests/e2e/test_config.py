"""Configs as people save them, and as they get them wrong."""

import json
import shutil
from pathlib import Path

import pytest

from conftest import BUILD, GAMES, ROOT, leitai, standings

CLEAN = """{
  "games": ["doudizhu"],
  "deals": 8,
  "seed": "12345678901234567891",
  "bots": ["builtin", {"name": "王", "bot": "./机器 人/mine.so"}],
  "rules": {"doudizhu": {"bidding": true, "moves": "botzone2"}},
  "anchor": {"bot": "builtin", "elo": 1000},
  "schedule": "round-robin",
  "rank_by": "score"
}
"""


def changed(*pairs):
    text = CLEAN
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text.encode()


SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": changed(("\n", "\r\n")),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "comments": changed(("{\n", "// 春季\n{ /* a\n*/"), ("8,", '8, // "few"')),
    "commas": changed(('"score"', '"score",'), ("}]", ",},]")),
    "quoted": changed(("8,", '"8",'), ("1000", '"1000"'), ("true", '"true"')),
    "bare seed": changed(('"12345678901234567891"', "12345678901234567891")),
    "case": changed(
        ('["doudizhu"]', '["DouDizhu"]'),
        ("builtin", "Builtin"),
        ("botzone2", "BOTZONE2"),
        ("round-robin", "Round-Robin"),
        ("score", "Score"),
    ),
    "format": changed(("{\n", '{"$schema": "config.schema.json", "format": 1,')),
}


def play(folder, content):
    (folder / "机器 人").mkdir(parents=True)
    shutil.copy(BUILD / "plugins" / "random.so", folder / "机器 人" / "mine.so")
    (folder / "比赛.json").write_bytes(content)
    leitai("run", folder / "比赛.json", "--out", folder / "out", "--isolation", "trusted")
    return (folder / "out" / "doudizhu" / "standings.json").read_bytes()


@pytest.fixture(scope="module")
def clean_result(tmp_path_factory):
    result = play(tmp_path_factory.mktemp("clean"), CLEAN.encode())
    assert json.loads(result)["seed"] == "12345678901234567891"
    return result


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_form_gives_the_clean_result(form, clean_result):
    assert play(Path("我的 文件夹"), SAVED[form]) == clean_result


WRONG = [
    (changed(('"deals"', '"daels"')), 'line 3: daels: unknown key "daels"; did you mean "deals"?'),
    (changed(('"deals"', '"Deals"')), 'did you mean "deals"?'),
    (changed(('"name"', '"nmae"')), 'line 5: bots[1].nmae: unknown key "nmae"; did you mean'),
    (changed(('"rank_by"', '"deals"')), 'line 9, column 3: duplicate key "deals"'),
    (changed(("8,", "[8],")), "line 3: deals: expected a whole number from 1 to"),
    (changed(("8,", "8.5,")), "line 3: deals: expected a whole number"),
    (changed(("8,", '"2.000",')), "line 3: deals: 2.000 is ambiguous"),
    (changed(("8,", "1e10,")), "to 1000000000"),
    (changed(("8,", "8")), "line 4, column 3: not valid JSON"),
    (CLEAN.encode("gbk"), "line 5, column 33: not UTF-8"),
    (changed(("true", "3")), "line 6: rules.doudizhu.bidding: expected true or false, not 3"),
    (changed(('"bot": "builtin"', '"bot": "x"')), 'line 7: anchor.bot: unknown entrant "x"'),
    (changed(('["builtin"', '["biultin"')), 'line 5: unknown bot "biultin"; did you mean'),
    (changed(("王", "builtin")), 'line 5: two entrants are named "builtin"'),
    (changed(("王", "王" * 67)), "limit of 200 bytes"),
    (changed(('"deals"', '"new": 1, "format": 2, "deals"')), "format 2, which needs a newer"),
    (b'{"limits": {"memory_mb": 0}}', "limits.memory_mb"),
    (b'{"seed": "a", "seed_file": "b"}', "not both"),
    (b'{"seed_hash": "abc"}', "64 hex digits"),
    (b'{"schedule": "gauntlet", "opponents": 2}', "opponents"),
    (b'{"bots": ["cmd:a \'b"]}', "unclosed"),
    (b'{"bots": ["mine.py"]}', "cmd:COMMAND"),
    (b'{"bots": [{"bot": "random", "read": ["absent"]}]}', "absent: No such file"),
    (b'{"bots": [{"name": "t", "team": {"first": "random"}}]}', 'position "second"'),
    (b'{"bots": [{"name": "t", "team": ["random"]}]}', "landlord_down"),
    (b'{"bots": [3]}', "bots[0].bot: expected a bot"),
    (b"[]", "expected an object"),
    (b"", "no JSON"),
    (b"[" * 100000, "limit of 64"),
    (b" " * (5 << 20), "limit of 4194304 bytes"),
    (json.dumps({"bots": [f"b{i}=random" for i in range(1001)]}).encode(), "limit of 1000"),
]


@pytest.mark.parametrize(("content", "cause"), WRONG, ids=[cause for _, cause in WRONG])
def test_a_mistake_gets_its_file_place_and_cause(content, cause):
    Path("cup.json").write_bytes(content)
    [message] = leitai("run", "cup.json", status=2).stderr.splitlines()
    assert message.startswith("leitai: cup.json")
    assert cause in message
    assert not Path("results").exists()


def test_flags_override_the_file():
    Path("cup").mkdir()
    Path("cup/cup.json").write_text('{"games": ["tractor"], "deals": 9, "bots": ["absent"]}')
    shutil.copy(BUILD / "plugins" / "random.so", "mine.so")
    flags = ["--game=doudizhu", "--deals=3", "--seed=007", "--bot=./mine.so", "--bot=<b>|=sample"]
    leitai("run", "cup/cup.json", *flags, "--set", "rules.doudizhu.bidding=true", "--out", "out")
    result = standings(Path("out/doudizhu"))
    assert (result["deals"], result["seed"], result["rules"]["bidding"]) == (3, "007", True)
    assert {bot["name"] for bot in result["bots"]} == {"mine", "<b>|"}
    assert not Path("out/tractor").exists()


@pytest.mark.parametrize("name", ["demo", "house-rules", "contest"])
def test_the_example_configs_play(name):
    flags = ["--isolation", "trusted"]
    if name == "contest":
        for entry in ("ann", "bob"):
            Path("entries", entry).mkdir(parents=True)
            shutil.copy(BUILD / "plugins" / "random.so", Path("entries", entry))
        flags = ["--entries", "entries", "--isolation", "auto"]
    leitai("run", ROOT / "configs" / f"{name}.json", *flags, "--deals", 1, "--out", "out")
    for game in GAMES:
        result = standings(Path("out", game))
        assert result["complete"]
        assert (result["seed"] is None) == (name == "contest")
        faulted = {bot["name"] for bot in result["bots"] if any(bot["faults"].values())}
        assert faulted <= {"sample"}  # whose moves are meant to be illegal
