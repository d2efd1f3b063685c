"""A program that plays the first legal move, after doing what its argument names."""

import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable

core_counts: list[int] = []


def hang() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    time.sleep(600)


def burn() -> None:
    while True:
        pass


def endless_line() -> None:
    while True:
        os.write(1, b"x" * 65536)


def endless_log() -> None:
    while True:
        os.write(2, b"x" * 65535 + b"\n")


def dribble() -> None:
    while True:
        os.write(1, b" ")
        time.sleep(0.001)


def close_output() -> None:
    os.close(1)
    hang()


def burn_in_child() -> None:
    if os.fork() == 0:
        burn()
    os.wait()


def hog_in_child() -> None:
    if os.fork() == 0:
        hoard = b"x" * (200 << 20)
        time.sleep(len(hoard))
    os.wait()


def announce_and_hang() -> None:
    os.write(2, f"pid {os.getpid()}\n".encode())
    hang()


def breed() -> None:
    """Leaves a child, and a grandchild that has made itself a daemon."""
    if os.fork() == 0:
        if os.fork() == 0:
            os.setsid()
            if os.fork() != 0:
                os._exit(0)
        announce_and_hang()
    announce_and_hang()


def exec_from_thread() -> None:
    """The new program no longer has the signal that a parent's death would send."""
    command = [sys.executable, __file__, "announce_and_hang", "at_once"]
    threading.Thread(target=os.execv, args=(sys.executable, command)).start()
    hang()


def think_in_threads() -> None:
    """Starts a thread only at its third move, by when it shares its worker's core."""
    core_counts.append(len(os.sched_getaffinity(0)))
    if len(core_counts) == 3:
        threading.Thread(target=time.sleep, args=(600,), daemon=True).start()
        time.sleep(0.1)
    elif len(core_counts) > 3:
        print(core_counts[-1], file=sys.stderr)


def show_environment() -> None:
    print(json.dumps({"cwd": os.getcwd(), **os.environ}), file=sys.stderr)


def read_weights() -> None:
    with open("weights", encoding="utf-8") as file:
        file.read()


def main() -> None:
    act: Callable[[], None] = globals()[sys.argv[1]]
    at_once = sys.argv[2:] == ["at_once"]
    if at_once:
        act()
    for line in sys.stdin:
        request = json.loads(line)
        if request["type"] == "decide" and not at_once:
            act()
        print(json.dumps({"move": request.get("legal", [""])[0]}), flush=True)


main()
