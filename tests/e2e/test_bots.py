"""The five bundled bots, through their plugins."""

import json
import random

import pytest

from conftest import GAMES, bot_row, leitai, result_bytes, run, standings

LITTLE_WORK = ["--set", "bots.search.options.work=1"]
BOTH = [False, True]
OPTIONS = {
    "doudizhu": {
        "preset": ["standard", "botzone1", "botzone2"],
        "bidding": BOTH,
        "moves": ["rlcard", "botzone1", "botzone2"],
    },
    "tractor": {
        "preset": ["standard", "classic", "botzone"],
        "level": ["cycle", "N", "5", "A"],
        "declaring": ["free", "once"],
        "overcall_self": BOTH,
        "nobody_declares": ["flip", "redeal", "draw"],
        "tractors": ["full", "plain"],
        "following": ["strict", "loose"],
        "throw_penalty": [0, 10],
    },
}


def set_rules(game, rules):
    return ["--set", f"rules.{game}={json.dumps(rules)}"]


def faults(folder, name):
    return sum(bot_row(folder, name)["faults"].values())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_no_bot_faults_under_random_options(game, seed):
    draw = random.Random(seed)
    rules = {key: draw.choice(values) for key, values in OPTIONS[game].items()}
    flags = ["--strict", *LITTLE_WORK, *set_rules(game, rules)]
    bots = ["random", "builtin", "planner", "search"]
    folder = run("out", *bots, game=game, deals=3, seed=str(seed), flags=flags)
    assert [faults(folder, name) for name in bots] == [0] * 4


def test_no_bot_faults_in_a_match_without_throws():
    rules = {"match": True, "joker_level": True, "throws": False}
    flags = ["--strict", *LITTLE_WORK, *set_rules("tractor", rules)]
    folder = run("out", "random", "planner", "search", game="tractor", deals=1, flags=flags)
    assert standings(folder)["bots"][-1]["name"] == "random"


@pytest.mark.parametrize("game", GAMES)
def test_sample_is_often_illegal_and_nothing_worse(game):
    counts = bot_row(run("out", "sample", "builtin", game=game), "sample")["faults"]
    assert counts["illegal"] == sum(counts.values()) > 10


@pytest.mark.parametrize("game", GAMES)
def test_search_keeps_nothing_from_one_game_to_the_next(game):
    def results(out, *flags):
        flags = ["--record", "all", *LITTLE_WORK, *flags]
        return result_bytes(run(out, "search", "planner", game=game, deals=4, flags=flags))

    assert results("in-turn", "--one-table") == results("batched", "--isolation", "trusted")


def test_the_tractor_ladder_is_in_order():
    def win_rate(better, worse, deals, *flags):
        folder = run(better, better, worse, game="tractor", deals=deals, flags=flags)
        return bot_row(folder, better)["win_rate"]

    assert win_rate("builtin", "random", 100) > 0.88
    assert win_rate("planner", "builtin", 400) > 0.59
    assert win_rate("search", "builtin", 60, *LITTLE_WORK) > 0.6


@pytest.mark.parametrize(
    ("game", "bot", "setting"),
    [
        ("doudizhu", "builtin", "kicker=pair"),
        ("tractor", "builtin", "bury=moderate"),
        ("tractor", "builtin", "bury=conservative"),
        ("tractor", "search", "work=4"),
    ],
)
def test_an_option_changes_the_play(game, bot, setting):
    def digest(out, *flags):
        flags = [*(LITTLE_WORK if bot == "search" else []), *flags]
        deals = 2 if bot == "search" else 20
        return standings(run(out, bot, "random", game=game, deals=deals, flags=flags))["digest"]

    assert digest("plain") != digest("changed", "--set", f"bots.{bot}.options.{setting}")


@pytest.mark.parametrize(
    ("bot", "setting", "hint"),
    [
        ("builtin", "bury=deep", "aggressive, moderate or conservative"),
        ("builtin", "kicker=1", "single or pair"),
        ("builtin", "burry=moderate", "takes kicker and bury"),
        ("search", "work=0", "from 1 to 100000"),
        ("search", "work=-5", "from 1 to 100000"),
        ("search", "work=1.5", "from 1 to 100000"),
        ("search", "depth=2", "takes work"),
        ("planner", "work=5", "takes none"),
        ("random", "seed=5", "takes none"),
        ("sample", "seed=5", "takes none"),
    ],
)
def test_a_bad_option_is_refused_with_what_would_do(bot, setting, hint):
    bots = ["--bot", bot, "--bot", "other=random"]
    done = leitai("run", *bots, "--set", f"bots.{bot}.options.{setting}", status=2)
    assert hint in done.stderr
    assert setting.split("=")[0] in done.stderr
