"""leitai judge and leitai rules."""

import json
import select
import subprocess

import pytest

from conftest import GAMES, LEITAI, leitai, reference

PAIR = '{"kind": "legal", "hand": "3344", "last": "33"}'


def judge(game, text, *flags, status=0):
    done = leitai("judge", "--game", game, *flags, input=text, status=status)
    return [json.loads(line) for line in done.stdout.splitlines()]


def comparable(key, value):
    if isinstance(value, list):
        return sorted(value)
    return sorted(value.split()) if key == "forced" and value else value


@pytest.mark.parametrize(
    "name",
    [
        "doudizhu-legal",
        "doudizhu-games",
        "tractor-follow",
        "tractor-tricks",
        "tractor-throws",
        "tractor-joker-level",
        "tractor-fine-points",
        "tractor-reported",
    ],
)
def test_every_reference_case(name):
    text = reference(f"{name}.jsonl").read_text(encoding="utf-8")
    cases = [json.loads(line) for line in text.splitlines()]
    answers = judge(name.split("-")[0], text)
    assert len(answers) == len(cases) > 0
    for case, answer in zip(cases, answers):
        for key, expected in case["expect"].items():
            assert comparable(key, answer[key]) == comparable(key, expected), case


@pytest.mark.parametrize("moves", ["rlcard", "botzone1", "botzone2"])
def test_a_whole_deck_gives_the_move_set_that_is_set(moves):
    deck = "3456789TJQKA2" * 4 + "BR"
    question = json.dumps({"kind": "legal", "hand": deck, "last": ""})
    [answer] = judge("doudizhu", question, "--set", f"rules.doudizhu.moves={moves}")
    table = reference(f"doudizhu-moves-{moves}.txt").read_text().split()
    assert sorted(answer["legal"]) == sorted(table)


def test_input_as_windows_saves_it():
    answers = judge("DouDizhu", f"\ufeff\r\n\ufeff{PAIR}\r\n \t\r\n\n{PAIR}")
    assert [sorted(answer["legal"]) for answer in answers] == [["44", "pass"]] * 2


def test_a_bad_line_gets_an_error_and_the_rest_go_on():
    bad = {
        "nonsense": "column 1",
        "[1]": "object",
        PAIR + " x": "more follows",
        '{"kind": "legal", "kind": "game"}': "duplicate key",
        '{"kind": "legal", "hand": "3\\u00004", "last": ""}': "u0000",
        '{"kind": "legal", "hand": "3X", "last": ""}': "hand",
        '{"kind": "trick"}': "kind",
        "[" * 100000: "limit",
        " " * (5 << 20) + PAIR: "limit",
    }
    *errors, last = judge("doudizhu", "\n".join([*bad, PAIR]), status=2)
    assert len(errors) == len(bad)
    for answer, cause in zip(errors, bad.values()):
        assert list(answer) == ["error"]
        assert cause in answer["error"]
    assert "44" in last["legal"]


def test_each_answer_comes_before_the_next_question():
    command = [LEITAI, "judge", "--game", "doudizhu"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(PAIR.encode() + b"\n")
        process.stdin.flush()
        assert select.select([process.stdout], [], [], 60)[0]
        assert "44" in json.loads(process.stdout.readline())["legal"]
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "--game"),
        (["--game", "tracter"], 'did you mean "tractor"'),
        (["--game", "tractor", "--set", "deals=3"], '"deals"'),
        (["--game", "tractor", "--set", "bots.a.options.b=3"], "bots.a"),
    ],
)
def test_bad_usage(flags, cause):
    assert cause in leitai("judge", *flags, input="", status=2).stderr


def rules_in_force(*settings):
    flags = [word for setting in settings for word in ("--set", f"rules.{setting}")]
    return json.loads(leitai("rules", "--json", *flags).stdout)


def test_rules_lists_every_option_with_chinese_names():
    listing = leitai("rules").stdout
    first_words = {line.split()[0] for line in listing.splitlines() if line.strip()}
    for game in GAMES:
        assert set(rules_in_force()[game]) <= first_words
    assert {"classic", "botzone", "botzone2"} <= first_words
    assert "必打" in listing
    changed = leitai("rules", "--game", "doudizhu", "--set", "rules.doudizhu.bidding=true").stdout
    assert ["bidding", "false", "true"] in [line.split()[:3] for line in changed.splitlines()]
    assert "must_play" not in changed


def test_keys_override_a_preset_in_any_order():
    rules = rules_in_force("tractor.kitty_cap=null", "tractor.preset=Classic")["tractor"]
    assert (rules["kitty_cap"], rules["overcall_self"], rules["joker_level"]) == (None, True, False)
    assert rules_in_force("tractor.preset=classic", "tractor.match=true")["tractor"]["joker_level"]


def test_the_rules_in_force_can_be_read_back():
    rules = rules_in_force(
        "tractor.match=TRUE", 'tractor.must_play=["k",10,5]', "tractor.level=cycle"
    )
    assert rules["tractor"]["must_play"] == ["5", "T", "K"]
    assert rules_in_force(*(f"{game}={json.dumps(rules[game])}" for game in GAMES)) == rules


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("tractor.drop_j=true", "rules.tractor.drop_j: this needs rules.tractor.match"),
        ("tractor.trows=false", 'did you mean "throws"'),
        ("tractor.level=1", "rules.tractor.level"),
        ("tractor.kitty_cap=-2", "rules.tractor.kitty_cap"),
        ("tractor.preset=modern", "rules.tractor.preset"),
        ("doudizhu.bidding=maybe", "rules.doudizhu.bidding: expected true or false"),
        ("doudizhu=3", "rules.doudizhu: expected an object"),
        ("bridge.x=1", '"bridge"'),
    ],
)
def test_a_bad_rule_is_named(setting, cause):
    assert cause in leitai("rules", "--set", f"rules.{setting}", status=2).stderr
