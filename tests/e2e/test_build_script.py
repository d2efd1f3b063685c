"""build.sh, on a make-believe system whose tools only note how they were called."""

import shutil
import subprocess
from pathlib import Path

import pytest

from conftest import ROOT


def add_tool(name, body=""):
    tool = Path("bin", name)
    tool.write_text(f'#!/bin/sh\necho "{name} $*" >> calls\n{body}\n')
    tool.chmod(0o755)


@pytest.fixture(autouse=True)
def system_without_libsodium(in_scratch_folder):
    shutil.copy(ROOT / "build.sh", ".")
    Path("bin").mkdir()
    for name in ("bash", "dirname", "env", "nproc"):
        Path("bin", name).symlink_to(shutil.which(name))
    for name in ("cc", "make", "cmake"):
        add_tool(name)
    add_tool("pkg-config", '[ "$2" != libsodium ]')
    add_tool("sudo", '"$@"')


def build(*words):
    done = subprocess.run(
        ["./build.sh", *words],
        env={"PATH": str(Path("bin").resolve())},
        capture_output=True,
        text=True,
        check=False,
    )
    calls = Path("calls").read_text().splitlines()
    return done, [call for call in calls if call.startswith(("apt-get", "cmake"))]


def test_it_says_what_is_missing_and_installs_only_that():
    add_tool("apt-get")
    done, calls = build()
    assert done.returncode == 0
    assert "libsodium-dev" in done.stderr
    assert [call.split()[-1] for call in calls[:2]] == ["update", "libsodium-dev"]
    assert "cjson" not in calls[1]
    assert calls[-1].startswith("cmake --build")


def test_it_installs_nothing_when_nothing_is_missing():
    add_tool("apt-get")
    add_tool("pkg-config")
    assert [call.split()[0] for call in build()[1]] == ["cmake", "cmake"]


@pytest.mark.parametrize("apt", ["absent", "failing"])
def test_it_lists_what_it_cannot_install(apt):
    if apt == "failing":
        add_tool("apt-get", "exit 100")
    done, calls = build("demo")
    assert done.returncode == 1
    assert done.stderr.endswith(" libsodium-dev\n")
    assert not any(call.startswith("cmake") for call in calls)


def test_it_refuses_an_unknown_word():
    done, calls = build("tset")
    assert (done.returncode, calls) == (2, [])
    assert "Usage" in done.stderr
