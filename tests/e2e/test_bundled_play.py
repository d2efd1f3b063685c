"""A bundled bot's version stands for its moves, on any processor."""

import json
import subprocess

import pytest

from conftest import ROOT, read_json, run, standings

YARDSTICKS = ["random", "sample", "builtin", "planner"]
# Release 1.0 made these. They never change.
YARDSTICK_GAMES = [
    ("doudizhu", {}, 200, "cb92106481dd0c2cd09e48e386062c6d"),
    ("doudizhu", {"preset": "botzone1"}, 200, "5766116e5543e1494434c3051b5b9fa2"),
    ("doudizhu", {"preset": "botzone2"}, 200, "53ac53f71104789f3bd3c97429d7ec32"),
    ("tractor", {}, 200, "3ea1791ea56b805da5ad7039cbfe7570"),
    ("tractor", {"preset": "botzone"}, 200, "c2ebe0783904b9e186eb8a4566e00bcd"),
    ("tractor", {"preset": "classic", "match": True}, 4, "51446d2d13e2ddb0bfec98403224919c"),
]
# When these change after a release, so must the version.
SEARCH_VERSION = "1.1"
SEARCH_GAMES = {
    "doudizhu": "79b78240f381ca75c2592f5b86f0d318",
    "tractor": "732aeee2ea88d28583551607851d65ca",
}


def versions(folder):
    return {bot["name"]: bot["version"] for bot in read_json(folder / "run.json")["bots"]}


@pytest.mark.parametrize(("game", "rules", "deals", "digest"), YARDSTICK_GAMES)
def test_the_yardsticks_play_as_in_release_1(game, rules, deals, digest):
    flags = ["--set", f"rules.{game}={json.dumps(rules)}", "--isolation", "trusted"]
    folder = run("out", *YARDSTICKS, game=game, deals=deals, flags=flags)
    assert standings(folder)["digest"] == digest
    assert set(versions(folder).values()) == {"1.0"}


def assert_search_plays_its_games(plugin):
    flags = ["--set", "bots.search.options.work=10", "--set", "rules.doudizhu.bidding=true"]
    for game, digest in SEARCH_GAMES.items():
        folder = run(game, f"search={plugin}", "planner", game=game, deals=3, flags=flags)
        assert (versions(folder)["search"], standings(folder)["digest"]) == (SEARCH_VERSION, digest)


def test_search_plays_the_games_of_its_version():
    assert_search_plays_its_games("search")


def test_search_plays_them_without_code_for_this_processor():
    bots = ROOT / "bots"
    sources = [
        *bots.glob("search/**/*.c"),
        *bots.glob("planner/*_*.c"),
        *bots.glob("builtin/*_cards.c"),
    ]
    plain = ["-DLEITAI_PLAIN_CPU", "-U__SSE2__", "-ffp-contract=off"]
    paths = [f'-DWEIGHTS_FOLDER="{bots}/search"', f"-I{ROOT}/engine/include"]
    subprocess.run(
        ["cc", "-shared", "-fPIC", *plain, *paths, *sources, "-lm", "-o", "plain.so"], check=True
    )
    assert_search_plays_its_games("./plain.so")
