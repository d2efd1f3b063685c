"""Nothing is lost or played twice: signals, kills, damage, full disks, reuse and shards."""

import hashlib
import os
import random
import resource
import shutil
import signal
import struct
import subprocess
import time
from pathlib import Path

import pytest

from conftest import BUILD, GAMES, LEITAI, leitai, read_json, result_bytes, run, standings

TRUSTED = ["--isolation", "trusted"]
FIVE = ["builtin", "random", "sample", "again=random", "twin=builtin"]
SLOW = [
    *("--bot", "builtin", "--bot", f"slow={BUILD / 'badbots' / 'misbehave.so'}"),
    *("--set", "bots.slow.options.act=sleep", "--set", "bots.slow.options.ms=5"),
]


def start(*words):
    command = [LEITAI, "run", "--game", "doudizhu", "--seed", "test", *map(str, words)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def wait_until(condition, process):
    deadline = time.monotonic() + 120
    while not condition() and process.poll() is None:
        assert time.monotonic() < deadline
        time.sleep(0.001)


def journal_size(out):
    path = Path(out, "doudizhu", "journal")
    return path.stat().st_size if path.exists() else 0


def played(folder):
    facts = read_json(folder / "run.json")
    return facts["games_played"], facts["games_reused"]


def test_twenty_kills_change_nothing():
    unbroken = run("unbroken", *FIVE, deals=400, flags=TRUSTED)
    chance = random.Random(5)
    bots = [f"--bot={bot}" for bot in FIVE]
    kills = 0
    for size in sorted(chance.randrange(journal_size("unbroken") * 3 // 4) for _ in range(20)):
        workers = chance.randint(1, 4)
        process = start(
            *bots, *TRUSTED, "--deals=400", "--out=out", "--resume", "--workers", workers
        )
        wait_until(lambda size=size: journal_size("out") >= size, process)
        time.sleep(chance.random() / 200)
        process.kill()
        kills += process.wait() == -signal.SIGKILL
    assert kills >= 10
    resumed = run("out", *FIVE, deals=400, flags=["--resume", *TRUSTED])
    assert result_bytes(resumed) == result_bytes(unbroken)
    assert played(resumed)[0] < 4000


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_with_the_standings_so_far(number):
    process = start(*SLOW, "--deals", 10**6, "--out", "out", "--workers", 1)
    wait_until(lambda: journal_size("out") > 3000, process)
    assert "in use" in leitai("run", *SLOW, "--out", "out", "--resume", status=2).stderr
    process.send_signal(number)
    assert process.wait(60) == 128 + number
    stopped = standings(Path("out", "doudizhu"))
    assert not stopped["complete"]
    whole = standings(run("whole", deals=stopped["deals"], flags=SLOW))
    assert {**stopped, "complete": True} == whole


def test_a_killed_workers_chunk_is_played_again():
    flags = [*SLOW, "--set", "chunk_deals=20"]
    process = start(*flags, "--deals", 20, "--out", "out")
    wait_until(lambda: journal_size("out"), process)
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    wait_until(children.read_text, process)
    os.kill(int(children.read_text().split()[0]), signal.SIGKILL)
    assert process.wait(120) == 0
    assert result_bytes(Path("out", "doudizhu")) == result_bytes(run("whole", flags=flags))


def test_max_time_stops_it_and_resume_needs_neither_seed_nor_deals():
    leitai("run", *SLOW, "--game=doudizhu", "--deals=1000000", "--out=out", "--max-time=0.5")
    first = standings(Path("out", "doudizhu"))
    leitai("run", *SLOW, "--game=doudizhu", "--out=out", "--max-time=0.5", "--resume")
    second = standings(Path("out", "doudizhu"))
    assert not first["complete"]
    assert not second["complete"]
    assert second["seed"] == first["seed"]
    assert second["deals"] >= first["deals"]


@pytest.mark.parametrize("game", GAMES)
def test_resume_extends_a_finished_run(game):
    run("out", *FIVE[:3], game=game, deals=50, flags=TRUSTED)
    longer = run("out", *FIVE[:3], game=game, deals=230, flags=["--resume", *TRUSTED])
    assert played(longer) == (180 * 6, 50 * 6)
    fresh = run("fresh", *FIVE[:3], game=game, deals=230, flags=TRUSTED)
    assert result_bytes(longer) == result_bytes(fresh)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (["--set", "seed=other"], "seed"),
        (["--set", "rules.doudizhu.bidding=true"], "rules.doudizhu.bidding is true, not false"),
        (["--set", "limits.memory_mb=999"], "limits.memory_mb"),
        (["--set", "on_fault=forfeit"], "on_fault"),
        (["--set", "bots.builtin.options.kicker=pair"], '"builtin" has changed'),
        (["--set", "schedule=gauntlet"], "schedule"),
        (["--bot", "extra=random"], '"extra" is new'),
        (["--record", "all"], "record"),
        (["--shard", "0/2"], "shard"),
    ],
)
def test_resume_names_what_changed(change, words):
    folder = run("out", *FIVE[:3], deals=6, flags=TRUSTED)
    before = (folder / "journal").read_bytes()
    bots = [f"--bot={bot}" for bot in FIVE[:3]]
    done = leitai("run", *bots, "--game=doudizhu", "--out=out", "--resume", *change, status=2)
    assert words in done.stderr
    assert (folder / "journal").read_bytes() == before


def test_a_cut_or_damaged_journal_costs_only_the_lost_work():
    flags = ["--resume", "--set", "chunk_deals=5", *TRUSTED]
    folder = run("out", "builtin", "sample", flags=flags)
    expected, whole = result_bytes(folder), (folder / "journal").read_bytes()
    chance = random.Random(1)
    for place in [0, 9, 40, len(whole) - 1, *chance.sample(range(len(whole)), 4)]:
        (folder / "journal").write_bytes(whole[:place])
        assert result_bytes(run("out", "builtin", "sample", flags=flags)) == expected
        flipped = bytes([whole[place] ^ 4])
        (folder / "journal").write_bytes(whole[:place] + flipped + whole[place + 1 :])
        done = leitai(
            "run", "--bot=builtin", "--bot=sample", "--game=doudizhu", "--out=out", *flags
        )
        assert "damaged" in done.stderr
        assert result_bytes(folder) == expected
        assert played(folder)[0] in (0, 10)


def test_a_newer_format_is_refused_by_name():
    folder = run("out", "builtin", "random", flags=TRUSTED)
    payload = b'{"format":2}'
    frame = b"\xff\0leitaiM" + struct.pack("<Ii", len(payload), ~len(payload)) + payload
    newer = {
        "journal": frame + hashlib.blake2b(frame, digest_size=16).digest(),
        "standings.json": b'{"format": 2}',
    }
    for name, content in newer.items():
        before = (folder / name).read_bytes()
        (folder / name).write_bytes(content)
        for words in (
            ["run", "--resume", "--out=out"],
            ["run", "--reuse=out"],
            ["merge", "out", "--out=m"],
        ):
            assert f"{name}: it has format 2" in leitai(*words, status=2).stderr
        assert (folder / name).read_bytes() == content
        (folder / name).write_bytes(before)


@pytest.mark.parametrize("room", [300, 20000, 150000])
def test_a_full_disk_gives_status_4_and_the_run_resumes(room):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    words = ["--bot=builtin", "--bot=random", "--game=doudizhu", "--deals=200", "--seed=test"]
    flags = ["--record=all", "--set=chunk_deals=50", "--resume"]
    done = leitai("run", *words, *flags, "--out=out", status=4, preexec_fn=limit)
    assert "cannot write out/doudizhu/" in done.stderr
    assert not list(Path("out").glob("*/*.part"))
    assert result_bytes(run("out", "builtin", "random", deals=200, flags=flags)) == result_bytes(
        run("whole", "builtin", "random", deals=200, flags=flags)
    )


def test_a_folder_that_cannot_be_written_gives_status_4():
    Path("locked").mkdir(mode=0o555)
    out = "/proc/leitai" if os.geteuid() == 0 else "locked/out"
    assert out in leitai("run", "--out", out, "--deals", 1, status=4).stderr


def test_reuse_plays_only_the_changed_bots_pairings():
    bots = [f"bot{number:02}={('random', 'builtin')[number % 2]}" for number in range(20)]
    run("monday", *bots, deals=6, flags=TRUSTED)
    changed = [*TRUSTED, "--set", "bots.bot07.options.kicker=pair"]
    named = [f"--bot={bot}" for bot in bots]
    leitai(
        "run", *named, *changed, "--game=doudizhu", "--deals=6", "--out=tuesday", "--reuse=monday"
    )
    tuesday = Path("tuesday", "doudizhu")
    assert played(tuesday) == (19 * 12, 171 * 12)
    assert result_bytes(tuesday) == result_bytes(run("fresh", *bots, deals=6, flags=changed))


def test_reuse_across_sizes_folders_and_conditions():
    run("old", *FIVE[:3], deals=100, flags=["--set", "chunk_deals=30", *TRUSTED])
    for deals, games in ((45, (0, 270)), (130, (180, 600))):
        folder = run(f"new{deals}", *FIVE[:3], deals=deals, flags=["--reuse=old", *TRUSTED])
        assert played(folder) == games
        assert standings(folder) == standings(
            run(f"fresh{deals}", *FIVE[:3], deals=deals, flags=TRUSTED)
        )
    assert played(run("seed", *FIVE[:3], seed="other", flags=["--reuse=old", *TRUSTED])) == (120, 0)
    in_place = run("old", *FIVE[:4], deals=100, flags=["--reuse=old", "--force", *TRUSTED])
    assert played(in_place) == (600, 600)


def test_a_changed_plugin_file_is_played_again():
    shutil.copy(BUILD / "plugins" / "random.so", "mine.so")
    run("old", "builtin", "random", "./mine.so", flags=TRUSTED)
    shutil.copy(BUILD / "plugins" / "builtin.so", "mine.so")
    assert played(run("new", "builtin", "random", "./mine.so", flags=["--reuse=old"])) == (80, 40)


def shard(index, count=3, out=None, flags=()):
    out = out or f"shard{index}"
    bots = [f"--bot={bot}" for bot in FIVE[:3]]
    part = [f"--shard={index}/{count}"] if count else []
    leitai("run", *bots, *part, "--seed=test", "--deals=60", f"--out={out}", *TRUSTED, *flags)
    return out


@pytest.mark.parametrize("count", [3, 12])
def test_merged_shards_equal_one_machines_run(count):
    shards = [shard(index, count) for index in range(count)]
    leitai("merge", *reversed(shards), "--out", "merged")
    shard(0, 0, "whole")
    for game in GAMES:
        assert result_bytes(Path("merged", game)) == result_bytes(Path("whole", game))
    shard(0, 0, "merged", ["--resume"])
    assert played(Path("merged", "tractor")) == (0, 360)


def test_merge_names_the_shard_that_is_wrong():
    good = [shard(index) for index in range(3)]
    shutil.copytree("shard1", "cut")
    os.truncate("cut/tractor/journal", 5000)
    cases = [
        (good[::2], "shard 1/3 of doudizhu is missing"),
        ([*good, "shard1"], "shard 1/3 is repeated"),
        ([*good[::2], shard(1, 3, "alien", ["--set=seed=other"])], "alien is foreign"),
        ([*good[::2], shard(1, 4, "quarter")], "one of 4 shards"),
        ([*good[::2], shard(1, 3, "coarse", ["--set=chunk_deals=25"])], "chunk_deals"),
        ([*good[::2], "cut"], "shard 1/3 in cut is unfinished"),
        ([*good, "absent"], "absent"),
    ]
    for folders, words in cases:
        assert words in leitai("merge", *folders, "--out", "merged", status=2).stderr
        assert not Path("merged").exists()
