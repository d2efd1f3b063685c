"""leitai diff."""

from pathlib import Path

import pytest

from conftest import BUILD, GAMES, leitai, read_json, records, run

MISBEHAVE = BUILD / "badbots" / "misbehave.so"

FICKLE_BOT = """
import json, secrets, sys

for line in sys.stdin:
    legal = json.loads(line).get("legal")
    print(json.dumps({"move": secrets.choice(legal)} if legal else {"name": "fickle"}), flush=True)
"""


def diff(old, new, *flags, game="doudizhu", deals=40, **options):
    common = ["--game", game, "--deals", deals, "--seed", "test", "--json", "diff.json"]
    done = leitai("diff", old, new, *common, *flags, **options)
    return done.stdout + done.stderr, read_json("diff.json") if done.returncode == 0 else None


def scores_against_sample(bot, game):
    folder = run(bot, bot, "sample", game=game, deals=40, flags=["--record", "all"])
    return {
        (r["deal"], r["leg"]): r["score"] * (1 if r["seats"][r.get("dealer", 0)] == bot else -1)
        for r in records(folder)
    }


@pytest.mark.parametrize("game", GAMES)
def test_lists_what_two_tournaments_differ_in_costliest_first(game):
    old, new = (scores_against_sample(bot, game) for bot in ["builtin", "random"])
    expected = sorted((new[key] - old[key], *key) for key in old if old[key] != new[key])
    output, found = diff("builtin", "random", "--opponent", "sample", "--top", 1000, game=game)
    listed = [(f["new_score"] - f["old_score"], f["deal"], f["leg"]) for f in found["findings"]]
    assert listed == expected
    assert found["changed"] == len(expected) > 10
    assert found["score_change"] == sum(new.values()) - sum(old.values())
    for finding in found["findings"]:
        at = finding["move"]
        assert finding["old"]["moves"][:at] == finding["new"]["moves"][:at]
        assert finding["old_move"] != finding["new_move"]
        assert finding["hand"] in output
        for version in ["old", "new"]:
            entry = finding[version]["moves"][at]
            assert finding[version]["seats"][finding["seat"]] == version
            if finding["phase"] != "declare":
                assert finding[f"{version}_move"] == entry.get("tried", entry["move"])


def test_the_top_is_the_same_for_any_workers_and_isolation():
    _, whole = diff("builtin", "random", "--top", 1000, "--workers", 1)
    output, top = diff("builtin", "random", "--top", 3, "--workers", 5, "--isolation", "trusted")
    assert top == {**whole, "findings": whole["findings"][:3]}
    assert f"{whole['changed'] - 3} more changed" in output


def test_says_so_when_they_never_differ():
    output, found = diff("random", "random")
    assert "never differ" in output
    assert found["findings"] == []


def test_a_fickle_opponent_is_not_blamed_on_the_bots():
    Path("fickle.py").write_text(FICKLE_BOT)
    output, found = diff(
        "builtin", "builtin", "--opponent", "cmd:/usr/bin/python3 fickle.py", deals=6
    )
    assert "opponent is not deterministic" in output
    assert found["opponent_parted"] > 0
    assert found["parted"] == found["changed"] == 0


def test_a_forfeit_is_a_parting():
    flags = ["--set", "bots.new.options.act=illegal", "--set", "on_fault=forfeit"]
    output, found = diff("builtin", MISBEHAVE, *flags)
    assert found["findings"]
    assert all(f["new_move"] is None and f["new_score"] < 0 for f in found["findings"])
    assert "after a fault (illegal)" in output


def test_matches_name_the_round_and_make_a_page():
    flags = ["--set", "rules.tractor.match=true", "--html", "diff.html"]
    output, found = diff("builtin", "sample", *flags, game="tractor", deals=2)
    assert f"round {found['findings'][0]['round'] + 1}, move" in output
    assert "old_move" in Path("diff.html").read_text()


def test_bad_input_is_refused_before_play():
    assert "absent.so" in diff("builtin", "./absent.so", status=2)[0]
    assert "nowhere" in diff("builtin", "random", "--html", "nowhere/diff.html", status=2)[0]
    assert not Path("diff.json").exists()
