"""An author's first steps: `leitai new`, and `leitai check` on good and faulty bots."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from programs.support import NO_FAULTS, kit_bot, settings

from conftest import BUILD, GAMES, bot_row, leitai, require


def shell(command):
    path = f"{BUILD}:/usr/bin:{os.environ['PATH']}"
    strict = "-O1 -Wall -Wextra -Wconversion -Werror"
    environment = {**os.environ, "PATH": path, "CFLAGS": strict, "CXXFLAGS": strict}
    done = subprocess.run(
        command, shell=True, env=environment, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def verdicts(output):
    return {name: word for word, name in re.findall(r"^  (ok|FAIL|skip) +([^:]+):", output, re.M)}


@pytest.mark.parametrize(("lang", "tool"), [("c", "make"), ("cpp", "g++"), ("python", "python3")])
def test_from_new_to_a_rated_bot(lang, tool):
    require(shutil.which(tool), tool)
    printed = leitai("new", "--lang", lang, "Li's 机器人").stdout
    *build, rate, check = re.findall(r"^  (.*)", printed, re.M)
    assert len(build) == (lang != "python")
    shell(" && ".join([*build, f"{rate} --deals 6 --set chunk_deals=6 --out out"]))
    for game in GAMES:
        assert bot_row(Path("out") / game, "Li_s_机器人")["faults"] == NO_FAULTS
    assert list(verdicts(shell(f"{check} --game tractor --deals 2")).values()) == ["ok"] * 7


def test_new_overwrites_nothing():
    Path("mine").mkdir()
    Path("mine/README.md").write_text("my notes")
    assert "README.md" in leitai("new", "mine", status=2).stderr
    assert [(path.name, path.read_text()) for path in Path("mine").iterdir()] == [
        ("README.md", "my notes")
    ]
    leitai("new", "mine/README.md", status=2)
    leitai("new", "--lang", "rust", "other", status=2)
    assert not Path("other").exists()


FAULTY = {
    "does not load": ("def start(self): raise ValueError", [], ["loads", "runs in the sandbox"]),
    "cheats": ("def decide(self, view): return view.hand", [], ["legal play"]),
    "crashes late": (
        "def decide(self, view): return view.legal[0 if view.first else 10**6]",
        [],
        ["legal play"],
    ),
    "writes a file late": (
        "def decide(self, view): return view.legal[0] if view.first else open('notes', 'w')",
        [],
        ["legal play", "runs in the sandbox"],
    ),
    "hangs": (
        "def decide(self, view): time.sleep(60)",
        settings("limits.move_wall_ms=100"),
        ["time and memory"],
    ),
    "swells": (
        """
        def decide(self, view):
            self.kept = b"x" * (60 << 20)
            time.sleep(5)
        """,
        settings("limits.memory_mb=50"),
        ["time and memory"],
    ),
    "reads the clock": (
        """
        started = int(time.time())
        def decide(self, view):
            return view.legal[hash(f"{self.started} {view.hand}") % len(view.legal)]
        """,
        [],
        ["determinism"],
    ),
    "remembers": (
        """
        turns = 0
        def decide(self, view):
            self.turns += 1
            return view.legal[hash(str(self.turns)) % len(view.legal)]
        """,
        [],
        ["no state kept between games"],
    ),
    "mixes up tables": (
        """
        many_tables = True
        def decide(self, view):
            if view.first:
                self.rng = view.rng
            return self.rng.choice(view.legal)
        """,
        [],
        ["same answers in batches"],
    ),
    "writes a file": (
        """
        def decide(self, view):
            open("notes", "w").close()
            return view.legal[0]
        """,
        ["--isolation", "process"],
        ["runs in the sandbox"],
    ),
}


@pytest.mark.parametrize("flaw", FAULTY)
def test_each_check_fails_on_a_bot_built_to_fail_it(flaw):
    body, flags, failing = FAULTY[flaw]
    done = leitai("check", kit_bot(body), "--game", "doudizhu", "--deals", 2, *flags, status=1)
    assert [name for name, word in verdicts(done.stdout).items() if word == "FAIL"] == failing
    assert re.search(r"^  FAIL .*\n {8}\S", done.stdout, re.M), "a failure says how to mend it"


def test_check_refuses_bad_usage():
    leitai("check", status=2)
    leitai("check", "./absent.so", status=2)
    bot = kit_bot("games = ['doudizhu']")
    assert "plays none" in leitai("check", bot, "--game", "tractor", status=2).stderr


def check_botzone(source, status):
    Path("bot.py").write_text(source)
    flags = ["--game", "doudizhu", "--deals", 2, *settings("rules.doudizhu.preset=botzone1")]
    return leitai("check", "botzone:/usr/bin/python3 -S bot.py", *flags, status=status).stdout


def test_a_botzone_bot_may_seed_itself_from_the_clock():
    printed = check_botzone(
        """import json, random
turns = json.loads(input())
first, last = turns["requests"][0], turns["requests"][-1]
hand = set(first["own"]).difference(*turns["responses"])
print(json.dumps({"response": [] if any(last["history"]) else [random.choice(list(hand))]}))
""",
        status=0,
    )
    assert (verdicts(printed)["legal play"], verdicts(printed)["determinism"]) == ("ok", "skip")


@pytest.mark.parametrize("source", ["import absent", "input(); 1 / 0", "input(); print('[]')"])
def test_a_botzone_bot_gets_advice_that_applies_to_it(source):
    printed = check_botzone(source, status=1)
    assert "with botzone2" in printed or "from stdin" in printed
    assert not re.search("plugin|hello|host->|many_tables|new_game", printed)
