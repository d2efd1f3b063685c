"""Real output against docs/schemas."""

import copy
import json
from importlib.util import find_spec
from pathlib import Path

import pytest
from reporting import TRUSTED, quick_run

from conftest import GAMES, ROOT, leitai, read_json, records, require, standings


def closed(schema):
    """The schema, refusing any field that it does not list. The real ones leave room for more."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    extra = {"additionalProperties": False} if "properties" in schema else {}
    return extra | {key: closed(value) for key, value in schema.items()}


def schema_of(name):
    return read_json(ROOT / "docs" / "schemas" / f"{name}.schema.json")


def validator(schema):
    require(find_spec("jsonschema"), "python3-jsonschema")
    from jsonschema import Draft7Validator

    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


def validate(name, *documents):
    checker = validator(closed(schema_of(name)))
    assert documents
    for document in documents:
        checker.validate(document)


def refuse(name, document, changes):
    """Each change sets a dotted place to a wrong value, or with ... removes it."""
    checker = validator(schema_of(name))
    checker.validate(document)
    for place, value in changes:
        *path, last = [int(key) if key.isdigit() else key for key in place.split(".")]
        wrong = holder = copy.deepcopy(document)
        for key in path:
            holder = holder[key]
        if value is ...:
            del holder[last]
        else:
            holder[last] = value
        assert not checker.is_valid(wrong), (place, value)


def validate_folder(folder):
    validate("standings", standings(folder))
    validate("run", read_json(folder / "run.json"))
    validate("config", read_json(folder / "entrants.json"))
    validate("game", *records(folder))


@pytest.mark.parametrize(
    ("game", "deals", "settings"),
    [
        ("doudizhu", 6, ["anchor=builtin", "publish_seed=false"]),
        ("doudizhu", 3, ["rules.doudizhu.bidding=true", "on_fault=forfeit", "rank_by=score"]),
        ("tractor", 2, ["rules.tractor.preset=botzone"]),
        ("tractor", 2, ["rules.tractor.level=N", "on_fault=forfeit"]),
        ("tractor", 1, ["rules.tractor.match=true", "on_fault=forfeit"]),
    ],
)
def test_a_run_validates(game, deals, settings):
    folder = quick_run(
        "cup", "builtin", "random", "sample", game=game, deals=deals, settings=settings
    )
    validate_folder(folder)
    validate("history", json.loads(leitai("history", "cup", "cup", "--json").stdout))


def test_shards_and_their_merge_validate():
    for shard in range(2):
        flags = ["--shard", f"{shard}/2"]
        settings = ["chunk_deals=2"]
        validate_folder(
            quick_run(f"s{shard}", "builtin", "random", deals=4, flags=flags, settings=settings)
        )
    leitai("merge", "s0", "s1", "--out", "whole")
    validate_folder(Path("whole/doudizhu"))


@pytest.mark.parametrize("game", GAMES)
def test_a_gate_and_a_diff_validate(game):
    common = ["--game", game, "--seed", "test", *TRUSTED]
    bots = ["--candidate", "random", "--baseline", "builtin"]
    leitai("gate", *bots, *common, "--deals", 6, "--out", "gate", status=3)
    gate = read_json(f"gate/{game}/gate.json")
    validate("gate", gate)
    validate("run", read_json(f"gate/{game}/run.json"))
    refuse("gate", gate, [("verdict", "maybe"), ("llr", ...), ("counts.won", -1)])

    leitai("diff", "builtin", "random", *common, "--deals", 3, "--json", "diff.json")
    diff = read_json("diff.json")
    validate("diff", diff)
    validate("game", *[finding[side] for finding in diff["findings"] for side in ["old", "new"]])
    refuse("diff", diff, [("findings.0.leg", 2), ("findings.0.new", ...), ("changed", "many")])


def test_wrong_results_are_refused():
    folder = quick_run("cup", "builtin", "random", deals=6)
    wrong = [("format", 2), ("bots.0.win_rate", 1.5), ("bots.0.faults", ...), ("pairings.0.a", 1)]
    refuse("standings", standings(folder), wrong)
    refuse("run", read_json(folder / "run.json"), [("started", "today"), ("games_played", ...)])
    wrong = [("score", 0), ("hands.0", "XYZ"), ("moves.0.phase", "lead"), ("landlord", ...)]
    refuse("game", records(folder)[0], wrong)
    history = json.loads(leitai("history", "cup", "--json").stdout)
    refuse("history", history, [("games.0.anchor", ...), ("games.0.bots.0.ratings.0", 1500)])


def test_configs():
    samples = [read_json(path) for path in (ROOT / "configs").glob("*.json")]
    validate("config", *samples)
    team = {"name": "pair", "team": {"first": "random", "second": {"bot": "builtin", "env": {}}}}
    config = {
        "bots": ["builtin", {"name": "mine", "bot": "./mine.so", "read": ["./weights"]}, team],
        "rules": {"tractor": {"level": 10}},
        "limits": {"move_cpu_ms": None},
    }
    wrong = [("dealz", 5), ("deals", 0), ("bots.1.bot", ...), ("bots.2.team.second.env", 1)]
    refuse("config", config, [*wrong, ("rules.tractor.level", "1"), ("limits.memory_mb", -1)])
    refuse("bot", {"bot": "./a.so", "options": {"depth": 2}}, [("bot", ...), ("read", ["/"])])


def test_the_config_schema_keeps_up_with_the_rules():
    definitions = schema_of("config")["definitions"]
    for game in GAMES:
        options = definitions[game]["properties"]
        for preset in options["preset"]["enum"]:
            rules = json.loads(
                leitai("rules", "--json", "--set", f"rules.{game}.preset={preset}").stdout
            )
            validate("config", {"rules": rules})
            assert set(options) == {"preset", *rules[game]}
