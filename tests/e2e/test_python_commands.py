"""leitai.tournament and leitai.gate, and the manual's examples."""

import os
import pty
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from programs.kit import kit, needs_library
from programs.support import kit_bot

from conftest import ROOT, leitai, read_json, records, run, standings

pytestmark = needs_library

CONFIG = {"games": ["doudizhu"], "deals": 20, "seed": "test", "bots": ["builtin", "random"]}
WITH_KIT = {**os.environ, "PYTHONPATH": str(ROOT / "bots" / "python")}


def test_a_tournament_returns_the_standings_and_keeps_files_only_if_asked(capsys):
    result = kit.tournament(CONFIG, progress=False)
    assert not capsys.readouterr().err
    assert kit.tournament(CONFIG) == result
    assert "40 games" in capsys.readouterr().err
    assert not os.listdir()
    assert result == {"doudizhu": standings(run("command", "builtin", "random"))}
    flags = {"game": "doudizhu", "bot": CONFIG["bots"], "deals": 20, "set": {"seed": "test"}}
    assert kit.tournament(**flags, out=Path("kept here"), strict=True, resume=False) == result
    assert standings(Path("kept here/doudizhu")) == result["doudizhu"]
    assert kit.tournament(**flags, out="kept here", resume=True) == result
    other = {**CONFIG, "games": ["tractor"], "deals": 1}
    assert list(kit.tournament(other, out="kept here", force=True)) == ["tractor"]


def test_a_gate_returns_its_verdict_either_way():
    for candidate, baseline, expected in [
        ("planner", "random", "pass"),
        ("random", "planner", "fail"),
    ]:
        flags = {"game": "doudizhu", "candidate": candidate, "baseline": baseline, "min_deals": 10}
        verdict = kit.gate(**flags, out=expected)
        assert verdict["verdict"] == expected
        assert verdict == kit.gate(**flags, out=expected, resume=True)
        assert verdict == read_json(f"{expected}/doudizhu/gate.json")
    assert kit.gate({**CONFIG, "deals": 1})["verdict"] == "inconclusive"


def test_bad_input_raises_the_commands_own_message():
    Path("bad.json").write_text('{"dealz": 5}')
    said = leitai("run", Path("bad.json").resolve(), status=2).stderr
    with pytest.raises(ValueError, match="dealz") as raised:
        kit.tournament("bad.json")
    assert f"leitai: {raised.value}\n" == said
    with pytest.raises(ValueError, match="dealz") as raised:
        kit.tournament({"dealz": 5})
    assert said.endswith(f"line 1: {raised.value}\n")
    with pytest.raises(ValueError, match="--workers"):
        kit.tournament(CONFIG, wrokers=1)
    with pytest.raises(ValueError, match="gate needs --baseline"):
        kit.gate(game="tractor", candidate="random")
    faulty = kit_bot("def decide(self, view): return 'XX'")
    with pytest.raises(RuntimeError, match="faults, keep the results with out=$"):
        kit.tournament({**CONFIG, "deals": 1, "bots": ["random", faulty]}, strict=True)
    with pytest.raises(ValueError, match="leitai gate --dry-run"):
        kit.gate(CONFIG, dry_run=True)


def test_a_fault_inside_the_kit_is_placed_at_the_bots_own_line():
    faulty = kit_bot("def decide(self, view): view.imagine().play('XX')")
    kit.tournament({**CONFIG, "deals": 1, "bots": ["random", faulty]}, out="out")
    reason = records(Path("out/doudizhu"))[0]["faults"][0]["reason"]
    file, line = re.search(r"\((\w+\.py), line (\d+)\)", reason).groups()
    (source,) = Path().rglob(file)
    assert "imagine" in source.read_text().splitlines()[int(line) - 1]


@pytest.mark.parametrize("whole_group", [False, True])
def test_progress_shows_and_ctrl_c_leaves_a_run_that_can_be_resumed(whole_group):
    config = {**CONFIG, "deals": 10**8}
    # A shell's background job ignores the signal, and Python would go on doing so.
    script = "import leitai, signal\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
    script += f"leitai.tournament({config}, out='out', workers=1)"
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [sys.executable, "-S", "-c", script],
        stderr=theirs,
        env={**WITH_KIT, "TERM": "xterm"},
        start_new_session=True,
    )
    os.close(theirs)
    shown = b""
    while not re.search(rb"%, [1-9]\d{3,} games", shown):
        shown += os.read(ours, 4096)
    (os.killpg if whole_group else os.kill)(process.pid, signal.SIGINT)
    while b"KeyboardInterrupt" not in shown:
        shown += os.read(ours, 4096)
    assert process.wait(60) == -signal.SIGINT
    os.close(ours)
    assert b"--resume" in shown
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
    resumed = kit.tournament(config, out="out", resume=True, max_time=0.1, progress=False)
    assert resumed["doudizhu"]["complete"] is False


def test_importing_the_kit_loads_none_of_the_rest():
    script = "import sys; from leitai import *; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-S", "-c", script], env=WITH_KIT, text=True)
    kit_modules = {name for name in loaded.split() if name.startswith("leitai")}
    assert kit_modules == {"leitai", "leitai.bot", "leitai.serve", "leitai.view"}
    assert not {"ctypes", "numpy", "typing", "subprocess"} & set(loaded.split())


def test_the_manuals_examples_run():
    run("results/mine", "planner", "random", deals=2, flags=["--record", "all"])
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    assert len(examples) >= 5
    for example in examples:
        if "leitai.run(" in example:
            Path("bot.py").write_text(example)
            run("bot", f"cmd:{sys.executable} bot.py", "random", deals=1, flags=["--strict"])
        else:
            exec(example, {})


def test_the_training_example_beats_the_built_in():
    example = [sys.executable, ROOT / "bots/examples/policy.py", "6"]
    env = {**WITH_KIT, "OMP_NUM_THREADS": "1"}
    assert subprocess.check_output(example, env=env, text=True).splitlines()[-1].startswith("pass")
