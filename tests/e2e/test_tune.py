"""leitai tune."""

import json
import math
import shlex
import shutil
import signal
import statistics
import subprocess
from pathlib import Path

import pytest
from debugging import python_bot, reproduce
from test_schemas import validate

from conftest import LEITAI, ROOT, leitai, read_json, records, run

POOR = ["--param", "size=0.5:0:10", "--param", "split=0:0:20", "--param", "hold=-8:-100:0"]
SMALL = ["--game", "doudizhu", "--seed", "s", "--deals", 2000, "--steps", 20]


@pytest.fixture(scope="module")
def mybot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tune") / "mybot"
    leitai("new", "--lang", "c", folder)
    subprocess.run(["make", "-s", "-C", folder], check=True)
    return folder / "mybot.so"


def stored(out):
    return Path(out, "doudizhu/tune.json")


def elo(wins):
    return 400 * math.log10((sum(wins) + 1) / (2 * len(wins) - sum(wins) + 1))


def wins_by_deal(folder, name, other):
    wins = {}
    for game in records(folder):
        if set(game["seats"]) == {name, other}:
            won = (game["score"] > 0) == (game["seats"][0] == name)
            wins[game["deal"]] = wins.get(game["deal"], 0) + won
    return list(wins.values())


@pytest.mark.parametrize("opponent", [[], ["--opponent", "builtin"]])
def test_it_gains_and_its_flags_give_that_gain_in_a_run(mybot, opponent):
    printed = leitai("tune", mybot, *POOR, *SMALL, *opponent, "--out", "out").stdout
    file = read_json(stored("out"))
    validate("tune", file)
    gain = file["gain"]
    assert gain["elo"] - gain["ci95"] > 50
    assert all(type(point["values"][1]) is int for point in file["path"])
    end = gain["first_deal"] + gain["deals"]
    assert end == (1000 if opponent else 2000)

    flags = [*shlex.split(printed.splitlines()[-1]), "--record", "all"]
    flags += ["--set", 'bots.start.options={"size": 0.5, "split": 0, "hold": -8}']
    folder = run("run", mybot, f"start={mybot}", "builtin", deals=end, seed="s", flags=flags)
    fresh = slice(gain["first_deal"], None)
    if opponent:
        new, old = (wins_by_deal(folder, name, "builtin")[fresh] for name in ("mybot", "start"))
        assert gain["elo"] == pytest.approx(elo(new) - elo(old), abs=0.06)
    else:
        new = wins_by_deal(folder, "mybot", "start")[fresh]
        assert gain["elo"] == pytest.approx(elo(new), abs=0.06)
        rate, error = statistics.mean(new) / 2, statistics.stdev(new) / 2 / math.sqrt(len(new))
        expected = 1.96 * error * 400 / math.log(10) / (rate * (1 - rate))
        assert gain["ci95"] == pytest.approx(expected, rel=0.05)


def test_workers_isolation_and_an_interruption_change_nothing(mybot):
    command = ["tune", mybot, *POOR, *SMALL, "--steps", 60, "--by", "score"]
    first = leitai(*command, "--workers", 1, "--out", "one").stdout
    leitai(*command, "--workers", 7, "--isolation", "trusted", "--out", "many")
    arguments = [LEITAI, *map(str, command), "--workers", "1", "--out", "stopped"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "step 6 of" in line)
        process.send_signal(signal.SIGINT)
        assert "--resume" in process.stderr.read()
    assert process.returncode == 130
    assert not read_json(stored("stopped"))["complete"]
    validate("tune", read_json(stored("stopped")))
    again = ["tune", mybot, *POOR, "--game", "doudizhu", "--by", "score", "--out", "stopped"]
    for _ in range(2):
        assert leitai(*again, "--resume").stdout == first
    assert len({stored(out).read_bytes() for out in ("one", "many", "stopped")}) == 1

    assert "already holds a tuning" in leitai(*again, status=2).stderr
    assert "seed" in leitai(*again, "--resume", "--seed", "t", status=2).stderr
    changed = ["--resume", "--set", "bots.mybot.options.bomb=1"]
    assert '"mybot" has changed' in leitai(*again, *changed, status=2).stderr
    assert stored("stopped").read_bytes() == stored("one").read_bytes()


def test_it_steers_a_program_away_from_values_at_which_it_faults():
    """The built-in would play far better than this bot, if it were let take over."""
    Path("bot.py").write_text(
        "import os\nfrom leitai import Bot, run\n"
        "class Frail(Bot):\n"
        "    def decide(self, view):\n"
        "        return 'R' + view.hand if int(os.environ['RISK']) > 4 else view.legal[0]\n"
        "run(Frail())\n"
    )
    flags = ["--game", "doudizhu", "--seed", "s", "--deals", 100, "--steps", 6, "--out", "out"]
    done = leitai("tune", "it's=cmd:/usr/bin/python3 bot.py", "--param", "env.RISK=5:0:9", *flags)
    file = read_json(stored("out"))
    assert int(file["env"]["RISK"]) <= 4
    assert file["faults"]["bot"] > 0 == file["gain"]["faults"]
    assert "illegal" in done.stderr and "(with env.RISK=" in done.stdout
    again = reproduce(done.stderr)
    assert again.returncode == 1 and file["faults"]["first"].split(" (with")[0] in again.stdout
    assert (
        shlex.split(done.stdout.splitlines()[-1])[1] == f"bots.it's.env.RISK={file['env']['RISK']}"
    )


def test_a_parameter_that_does_nothing_is_said_and_stays(mybot):
    done = leitai("tune", mybot, "--param", "trump=13:0:30", *SMALL, "--deals", 100, "--out", "out")
    assert "Does the bot read these parameters?" in done.stdout
    assert read_json(stored("out"))["options"] == {"trump": 13}


@pytest.mark.parametrize(
    ("bot", "flags", "message"),
    [
        ("search", "", "needs a --param"),
        ("search", "--param work", "expected NAME="),
        ("search", "--param work=1:2", "three numbers"),
        ("search", "--param work=1:x:3", '"x"'),
        ("search", "--param work=1:3:3", "MIN must be below"),
        ("search", "--param work=9:1:3", "START must be"),
        ("search", "--param a.b=1:1:3", "a name has"),
        ("search", "--param work=1:1:3 --param work=1:1:3", "given twice"),
        ("search", "--param wrok=1:1:3", "wrok"),
        ("search", "--param work=1:0:3", "at its MIN"),
        ("search", "--param work=1:1:3 --deals 99", "--deals"),
        ("search", "--param work=1:1:3 --deals 100 --steps 81", "from 1 to 80"),
        ("botzone:/bin/cat", "--param work=1:1:3", "--param env.work="),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(bot, flags, message):
    done = leitai("tune", bot, "--game", "doudizhu", *flags.split(), "--out", "out", status=2)
    assert message in done.stderr
    assert not Path("out").exists()


def test_it_says_at_once_how_long_a_slow_bot_will_spend_loading():
    bot = python_bot("pass")
    source = Path("py.py").read_text()
    Path("py.py").write_text(f"import time; time.sleep(0.1)\n{source}")
    words = ["tune", bot, "--game", "doudizhu", "--param", "env.X=1:0:3", "--steps", "400"]
    with subprocess.Popen([LEITAI, *words, "--workers=1"], stderr=subprocess.PIPE, text=True) as p:
        first = p.stderr.readline()
        p.send_signal(signal.SIGINT)
        p.communicate()
    assert "the steps start it 2400 times" in first


def test_a_fault_of_the_result_alone_can_be_reproduced():
    bot = python_bot("import os", "return 'R' * 9 if os.environ['X'] == '50' else view.legal[0]")
    flags = ["--game", "doudizhu", "--seed", "s", "--deals", 100, "--steps", 1, "--out", "out"]
    done = leitai("tune", bot, "--param", "env.X=50:0:100", *flags)
    file = read_json(stored("out"))
    assert file["gain"]["faults"] > 0 == file["faults"]["bot"]
    assert "(with env.X=50)" in done.stdout
    assert reproduce(done.stderr).returncode == 1


def test_a_stored_tuning_goes_on_along_its_path():
    shutil.copytree(ROOT / "tests/fixtures/v1.1/tune", "out")
    shutil.copy("out/choosy.py", ".")
    before = read_json(stored("out"))
    validate("tune", before)
    stored("out").write_text(json.dumps({**before, "gain": None, "leads": before["leads"][:-1]}))
    flags = ["--game", "doudizhu", "--param", "env.PLACE=20:0:99", "--out", "out", "--resume"]
    leitai("tune", "choosy=cmd:/usr/bin/python3 choosy.py", *flags)
    assert read_json(stored("out")) == before
