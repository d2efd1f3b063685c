"""leitai play."""

import re
from pathlib import Path

import pytest

from conftest import BUILD, GAMES, leitai, records, run

MISBEHAVE = BUILD / "badbots" / "misbehave.so"


def play(game, *flags, **options):
    return leitai("play", "--game", game, "--seed", "test", *flags, **options)


def seat_rows(output):
    return [line.split() for line in output.splitlines() if re.match(r" +\d  ", line)]


def printed_plays(output):
    return re.findall(r"(?<=  )(\d): (\w+(?: \w+)*)", output)


@pytest.mark.parametrize("game", GAMES)
def test_prints_the_moves_that_a_tournament_records(game):
    recorded = records(run("out", "builtin", "random", game=game, flags=["--record", "all"]))[7]
    seats = [f"--seat={n}=random" for n, name in enumerate(recorded["seats"]) if name == "random"]
    output = play(game, "--deal", recorded["deal"], *seats).stdout
    plays = [(str(m["seat"]), m["move"]) for m in recorded["moves"] if m["phase"] == "play"]
    assert printed_plays(output) == plays
    assert re.search(r"Score: \w+ ([-+]\d+)", output)[1] == f"{recorded['score']:+}"


@pytest.mark.parametrize("game", GAMES)
def test_totals_are_a_tournaments_first_legs(game):
    folder = run("out", "builtin", "random", game=game, deals=60, flags=["--record", "all"])
    first_legs = [record for record in records(folder) if record["leg"] == 0]
    wins = sum((r["score"] > 0) == (r.get("dealer", 0) % 2 == 0) for r in first_legs)
    others = [n for n, name in enumerate(first_legs[0]["seats"]) if name == "random"]
    rows = seat_rows(play(game, "--deals", 60, *(f"--seat={n}=random" for n in others)).stdout)
    assert [row[1] for row in rows] == first_legs[0]["seats"]
    assert [int(row[2]) for row in rows] == [
        60 - wins if n in others else wins for n in range(len(rows))
    ]


def test_a_seat_keeps_its_bot_through_the_bidding():
    flags = ["--seat", "1=random", "--deals", 90, "--set", "rules.doudizhu.bidding=true"]
    rows = seat_rows(play("doudizhu", *flags).stdout)
    assert sum(int(row[6]) for row in rows) == 90, "each deal has one landlord"
    assert all(int(row[6]) + int(row[9]) == 90 for row in rows)


def test_a_fault_is_explained():
    bad = ["--seat", f"0=bad={MISBEHAVE}", "--set", "bots.bad.options.act=illegal"]
    assert re.search(r"Fault \(illegal\) by bad at seat 0.*refused", play("doudizhu", *bad).stdout)
    assert "forfeits the game" in play("doudizhu", *bad, "--set", "on_fault=forfeit").stdout


def test_a_crash_in_a_batch_is_counted_once():
    def totals(plugin):
        options = ["--set", "bots.bad.options.act=segfault", "--set", "bots.bad.options.every=5"]
        return play("doudizhu", "--seat", f"0=bad={plugin}", "--deals", 30, *options).stdout

    assert re.search(r"\d+ crash", totals(MISBEHAVE))
    assert totals(MISBEHAVE.with_name("misbehave_many.so")) == totals(MISBEHAVE)


def test_a_match_shows_its_rounds_and_failed_throws():
    seats = [f"--seat={seat}=random" for seat in range(4)]
    output = play("tractor", *seats, "--set", "rules.tractor.match=true").stdout
    assert "Round 4" in output
    assert re.search(r"Failed throw: seat \d tried \w\w \w\w", output)
    assert output.splitlines()[-1].startswith("Won by random at seat")


def test_logs_keep_what_a_bot_prints():
    options = ["--set", "bots.misbehave.options.act=print", "--logs", "logs"]
    play("doudizhu", "--seat", f"0={MISBEHAVE}", *options)
    assert Path("logs/misbehave.log").stat().st_size > 0


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--seat", "3=random"], "from 0 to 2"),
        (["--seat", "random"], "N=BOT"),
        (["--seat", "0=random", "--seat", "0=sample"], "taken"),
        (["--seat", "0=./absent.so"], "absent.so"),
        (["--deal", "-1"], "--deal"),
    ],
)
def test_bad_usage_is_named(flags, words):
    done = play("doudizhu", *flags, status=2)
    assert words in done.stderr
    assert not done.stdout
