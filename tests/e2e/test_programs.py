"""Programs on the JSON-lines protocol, with and without the Python kit."""

import json
from pathlib import Path

import pytest
from programs.support import NO_FAULTS, PYTHON, kit_bot, log_of, script, settings

from conftest import GAMES, bot_row, leitai, records, run, standings

RECORD_ALL = ["--record", "all"]
COMMON_FIELDS = {"type", "first", "seed", "phase", "seat", "hand", "history", "legal", "complete"}
GAME_FIELDS = {
    "doudizhu": {"landlord", "kitty", "cards_left", "last"},
    "tractor": {"level", "trump", "dealer", "points", "trick"},
}


@pytest.mark.parametrize("game", GAMES)
def test_a_plain_bot_gets_the_plain_messages(game):
    bot = script("""
        import json, sys
        with open("heard.jsonl", "a", buffering=1) as heard:
            for line in sys.stdin:
                heard.write(line)
                request = json.loads(line)
                reply = {"move": request["legal"][-1].lower()} if "legal" in request else {}
                print(json.dumps({**reply, "extra": 1}), end="\\r\\n", flush=True)
    """)
    flags = [*RECORD_ALL, "--isolation", "process", *settings("bots.bot.options.depth=2")]
    folder = run("out", bot, "builtin", game=game, deals=1, flags=flags)
    assert bot_row(folder, "bot")["faults"] == NO_FAULTS
    heard = [json.loads(line) for line in Path("heard.jsonl").read_text().splitlines()]
    assert heard[0] == {
        "type": "hello",
        "protocol": 1,
        "game": game,
        "rules": standings(folder)["rules"],
        "options": {"depth": 2},
    }
    requests = [message for message in heard if message["type"] != "hello"]
    assert all(set(request) >= COMMON_FIELDS | GAME_FIELDS[game] for request in requests)
    assert {request["type"] for request in requests} == {"decide"}
    for record in records(folder):
        seat = record["seats"].index("bot")
        visible = [m for m in record["moves"] if m["phase"] != "bury" or m["seat"] == seat]
        mine = [
            request
            for request in requests
            if request["seat"] == seat and request["history"] == visible[: len(request["history"])]
        ]
        assert mine[0]["first"] and not mine[-1]["first"] and mine[-1]["history"]


@pytest.mark.parametrize(
    ("reply", "kind", "reason"),
    [
        ("ready", "protocol", "'ready'"),
        ('{"move": "33333"}', "illegal", "33333"),
        ('{"error": "no weights"}', "crash", "no weights"),
    ],
)
def test_faults_are_the_same_in_batches(reply, kind, reason):
    bot = script(f"""
        import sys
        input()
        print('{{"many_tables": true}}', flush=True)
        for line in sys.stdin:
            print({reply!r}, flush=True)
    """)
    folder = run("out", bot, "random", deals=2, flags=settings("chunk_deals=2"))
    assert bot_row(folder, "bot")["faults"] == {**NO_FAULTS, kind: 6}
    assert reason in records(folder)[0]["faults"][0]["reason"]


def test_a_bot_without_a_hello_cannot_be_loaded():
    leitai("run", "--bot", script("print('welcome')"), "--bot", "builtin", status=2)


def test_whole_requests_in_batches():
    bot = script("""
        import json, sys
        def move(request):
            return request["legal"][(int(request["seed"], 16) + len(request["history"])) % 2]
        print(json.dumps({"many_tables": json.loads(input())["options"]["many"]}), flush=True)
        for request in map(json.loads, sys.stdin):
            if request["type"] == "batch":
                print("batch", len(request["requests"]) > 1, file=sys.stderr)
                print(json.dumps({"moves": list(map(move, request["requests"]))}), flush=True)
            else:
                print(json.dumps({"move": move(request)}), flush=True)
    """)
    flags = settings("chunk_deals=20", "bots.bot.options.many=false")
    alone = run("alone", bot, "random", flags=flags)
    batched = run("out", bot, "random", flags=[*flags, *settings("bots.bot.options.many=true")])
    assert "batch True" in log_of("bot")
    assert standings(alone) == standings(batched)


@pytest.mark.parametrize(
    ("game", "deals", "rules"),
    [
        ("doudizhu", 30, ["rules.doudizhu.bidding=true"]),
        ("tractor", 6, []),
        ("tractor", 2, ["rules.tractor.match=true", "rules.tractor.nobody_declares=redeal"]),
    ],
)
def test_the_kit_shows_the_same_views_in_batches(game, deals, rules):
    """Each move is a hash of the whole view."""
    bot = kit_bot("""
        many_tables = True
        def decide_many(self, views):
            print("together" * (len(views) > 1), end="")
            return list(map(self.decide, views))
        def decide(self, view):
            lists = [key for key, item in vars(leitai.View).items() if isinstance(item, property)]
            fields = [getattr(view, key, None) for key in [*leitai.View.__annotations__, *lists]]
            view.memory["turns"] = view.memory.get("turns", 0) + 1
            digest = hash(repr([fields, view.memory, view.rng.random()]))
            return view.legal.pop(digest % len(view.legal))
    """)
    flags = settings(*rules, f"chunk_deals={deals}")
    batched = run("out", bot, "builtin", game=game, deals=deals, flags=flags)
    alone = run("alone", bot, "builtin", game=game, deals=deals, flags=[*flags, "--one-table"])
    assert "together" in log_of("bot") and "Traceback" not in log_of("bot")
    assert standings(batched) == standings(alone)


def test_the_kit_plays_at_random_alike_with_and_without_batches():
    bot = f"mine=cmd:{PYTHON} -m leitai.random_bot"
    flags = settings("chunk_deals=20")
    batched = run("out", bot, "builtin", flags=flags)
    alone = run("alone", bot, "builtin", flags=[*flags, *settings("bots.mine.options.batch=false")])
    assert standings(batched) == standings(alone)
    assert bot_row(batched, "mine")["faults"] == NO_FAULTS


def test_prints_go_to_the_log_and_exceptions_to_the_record():
    bot = kit_bot("""
        print("while loading", flush=True)
        def decide_many(self, views):
            print("while thinking")
            os.write(1, b"from a library")
            return [1 / 0]
    """)
    folder = run("out", bot, "builtin", deals=1)
    assert bot_row(folder, "bot")["faults"] == {**NO_FAULTS, "crash": 3}
    assert "ZeroDivisionError: division by zero (bot.py, line" in str(records(folder)[0]["faults"])
    for text in ["while loading", "while thinking", "from a library", "Traceback"]:
        assert text in log_of("bot")


@pytest.mark.parametrize(
    ("setting", "message"),
    [("rules.doudizhu.bidding=true", "cannot bid"), ("bots.bot.options.dept=1", "'dept'")],
)
def test_the_kit_refuses_rules_and_options(setting, message):
    bot = kit_bot("""
        defaults = {"depth": 2}
        def start(self):
            if self.rules.get("bidding"):
                raise leitai.Refuse("I cannot bid")
    """)
    assert (
        message in leitai("run", "--bot", bot, "--bot", "random", "--set", setting, status=2).stderr
    )


def test_a_douzero_agent_plays_unchanged_and_repeats_its_games():
    Path("agent.py").write_text(
        "import random\n"
        "class Agent:\n"
        "    def __init__(self, position, model_path):\n"
        "        assert model_path == position + '.ckpt'\n"
        "        self.position = position\n"
        "    def act(self, infoset):\n"
        "        assert infoset.player_position == self.position\n"
        "        return random.choice(infoset.legal_actions)\n"
    )
    bot = f"agent=cmd:{PYTHON} -m leitai.douzero agent.py Agent"
    flags = settings("bots.agent.options.model_path={position}.ckpt", "chunk_deals=6")
    first = run("out", bot, "random", deals=6, flags=flags)
    again = run("again", bot, "random", deals=6, flags=[*flags, *settings("chunk_deals=3")])
    assert bot_row(first, "agent")["faults"] == NO_FAULTS
    assert standings(first) == standings(again)
