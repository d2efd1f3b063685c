"""Botzone bots: each request is worked out again from the game's record, and compared."""

from pathlib import Path

import pytest
from programs.support import NO_FAULTS, PYTHON, log_of, script, settings

from conftest import bot_row, leitai, read_json, records, run

MOCK = Path(__file__).parent / "programs" / "botzone_mock.py"
FOR_EVER = 1000
SEED = "s2"  # its deals have a seat taken over, an overcall and a failed throw
REDEAL_SEED = "s0"


def play_mocks(game, turns, deals, *pairs):
    """Returns the records, and the traffic of each seat of each deal."""
    traffic = Path("traffic").resolve()
    traffic.mkdir()
    mock = f"botzone:{PYTHON} {MOCK} {traffic} {turns}"
    flags = ["--isolation", "process", "--record", "all", *settings(*pairs)]
    folder = run("out", f"a={mock}", f"b={mock}", game=game, deals=deals, seed=SEED, flags=flags)
    assert bot_row(folder, "a")["faults"] == bot_row(folder, "b")["faults"] == NO_FAULTS
    return records(folder), [read_json(path) for path in traffic.iterdir()]


def as_faces(value, spell):
    """Replaces each list of ids by its cards, in order."""
    if isinstance(value, dict):
        return {key: item if key == "bid" else as_faces(item, spell) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    if value and all(isinstance(item, int) for item in value):
        return sorted(map(spell, value))
    return [as_faces(item, spell) for item in value]


def doudizhu_card(number):
    return "3456789TJQKA2"[number // 4] if number < 52 else "BR"[number - 52]


def doudizhu_requests(record, seat, version):
    """Returns the seat's bid requests, and its play requests."""
    bids = [int(move["move"]) for move in record["moves"] if move["phase"] == "bid"]
    own, kitty = sorted(record["hands"][seat]), sorted(record["kitty"])
    plays, requests = [[], []], []
    for move in record["moves"][len(bids) :]:
        if move["seat"] == seat:
            requests.append({"history": plays[-2:]})
        plays.append([] if move["move"] == "pass" else sorted(move["move"]))
    opening = {"own": sorted(own + kitty * (seat == record["landlord"])), "publiccard": kitty}
    if version == 2:
        opening.update(own=own, pos=seat, landlord=record["landlord"], finalbid=max([1, *bids]))
    requests[0].update(opening)
    return [{"own": own, "bid": bids[:seat]}] * (seat < len(bids)), requests


def assert_doudizhu_ids(traffic):
    plays = [request for request in traffic["requests"] if "history" in request]
    if not plays:
        return
    opening = plays[0]
    assert traffic["requests"][0]["own"] == opening["own"]
    shown = [card for request in plays for play in request["history"] for card in play]
    assert len(set(shown + opening["own"])) == len(shown + opening["own"])
    if "pos" in opening:
        assert not set(opening["own"]) & set(opening["publiccard"])
        for turn in (0, 1):
            if (opening["pos"] + 1 + turn) % 3 != opening["landlord"]:
                played = {card for request in plays for card in request["history"][turn]}
                assert not played & set(opening["publiccard"])


@pytest.mark.parametrize(
    ("version", "turns", "deals", "pairs"),
    [
        (1, 1, 1, ["rules.doudizhu.preset=botzone1"]),
        (1, FOR_EVER, 1, []),
        (2, 15, 3, ["rules.doudizhu.preset=botzone2"]),
        (2, FOR_EVER, 1, ["bots.a.botzone_version=2", "bots.b.botzone_version=2"]),
    ],
)
def test_doudizhu_requests(version, turns, deals, pairs):
    games, traffic = play_mocks("doudizhu", turns, deals, *pairs)
    seen = [as_faces(each["requests"], doudizhu_card) for each in traffic]
    for record in games:
        for seat in range(3):
            bids, plays = doudizhu_requests(record, seat, version)
            taken_over = record.get("bidders", record["seats"])[seat] != record["seats"][seat]
            for expected in [bids, plays] if taken_over else [bids + plays]:
                if expected:
                    assert expected in seen
                    seen.remove(expected)
    if "rules.doudizhu.preset=botzone2" in pairs:
        assert any(record["bidders"] != record["seats"] for record in games)
    for each in traffic:
        assert_doudizhu_ids(each)
    assert "a remark" in log_of("a")


def tractor_card(number):
    number %= 54
    if number > 51:
        return ("BJ", "RJ")[number - 52]
    return "SHCD"[number % 4] + "A23456789TJQK"[number // 4]


def banking_after(record, declarations, first_round):
    seats = [move["seat"] for move in declarations]
    shown = declarations[-1]["move"] if declarations else ""
    return {
        "called": seats[0] if seats else -1,
        "snatched": seats[1] if len(seats) > 1 else -1,
        "major": shown[:1].lower(),
        "banker": ([-1, *seats][-1]) if first_round else record["dealer"],
    }


def tractor_requests(record, seat, first_round=False):
    declarations = [move for move in record["moves"] if move["phase"] == "declare"]

    def request(stage, banking, extra=(), **fields):
        level = record["level"].replace("T", "0")
        table = {"first_round": first_round, "level": level, "banking": banking, **dict(extra)}
        return {"stage": stage, "playerpos": seat, "global": table, **fields}

    requests = []
    for index, card in enumerate(record["hands"][seat].split()):
        dealt = 4 * index + (seat - record["first_dealt"]) % 4
        made = [move for move, at in zip(declarations, record["declared_at"]) if at <= dealt]
        requests.append(request("deal", banking_after(record, made, first_round), deliver=[card]))
    banking = banking_after(record, declarations, first_round)
    banking.update(major=record["trump"].lower(), banker=record["dealer"])
    if seat == record["dealer"]:
        requests.append(request("cover", banking, deliver=sorted(record["kitty"].split())))
    previous, previous_leader = [], record["dealer"]
    for trick in record["tricks"]:
        moves = record["moves"][trick["start"] :][:4]
        plays, leader = [sorted(move["move"].split()) for move in moves], moves[0]["seat"]
        history = [previous, plays[: (seat - leader) % 4], previous_leader, leader]
        requests.append(request("play", banking, history=history))
        previous, previous_leader = plays, leader
    return requests


def assert_tractor_ids(traffic):
    """Its own plays come back with the ids that it named, and no id appears twice."""
    turns = list(zip(traffic["requests"], traffic["responses"]))
    own = [card for request, _ in turns for card in request.get("deliver", [])]
    plays = [(request, response) for request, response in turns if request["stage"] == "play"]
    others = []
    for (_, response), (request, _) in zip(plays, plays[1:]):
        trick = list(request["history"][0])
        assert set(trick.pop((request["playerpos"] - request["history"][2]) % 4)) <= set(response)
        others += [card for play in trick for card in play]
    assert len(set(own + others)) == len(own + others)


def tractor_traffic(traffic):
    """Returns each seat's requests without their scores, and the scores."""
    for each in traffic:
        assert_tractor_ids(each)
    seen = [as_faces(each["requests"], tractor_card) for each in traffic]
    scores = [
        [request["global"].pop("total_score") for request in each if request["stage"] == "play"]
        for each in seen
    ]
    return seen, scores


@pytest.mark.parametrize(("preset", "turns"), [("botzone", 30), ("standard", FOR_EVER)])
def test_tractor_requests(preset, turns):
    games, traffic = play_mocks("tractor", turns, 1, f"rules.tractor.preset={preset}")
    seen, scores = tractor_traffic(traffic)
    assert any("tried" in move for record in games for move in record["moves"])
    assert any(len(record["declared_at"]) == 2 for record in games)
    for record in games:
        for seat in range(4):
            expected = tractor_requests(record, seat)
            assert expected in seen
            if preset == "standard":
                won = [
                    t["points"] * ((t["winner"] - record["dealer"]) % 2) for t in record["tricks"]
                ]
                assert scores[seen.index(expected)] == [sum(won[:n]) for n in range(len(won))]


def test_each_round_and_redeal_of_a_match_is_a_fresh_game():
    """The bot gives up in the second round, which keeps the match short."""
    traffic = Path("traffic").resolve()
    traffic.mkdir()
    Path("brief.py").write_text(
        f"import sys; sys.path[0] = {str(MOCK.parent)!r}; sys.dont_write_bytecode = True\n"
        "import botzone_mock as mock\n"
        "play = mock.tractor\n"
        "def brief(requests, responses):\n"
        "    if not requests[0]['global']['first_round']:\n"
        "        return None if len(requests) == 2 else []\n"
        "    return play(requests, responses)\n"
        "mock.tractor = brief\n"
        f"mock.main({str(traffic)!r}, {FOR_EVER})\n"
    )
    bot = f"botzone:{PYTHON} brief.py"
    rules = settings("rules.tractor.match=true", "rules.tractor.nobody_declares=redeal")
    flags = ["--isolation", "process", "--record", "all", *rules]
    folder = run(
        "out", f"a={bot}", f"b={bot}", game="tractor", deals=1, seed=REDEAL_SEED, flags=flags
    )
    seen, _ = tractor_traffic([read_json(path) for path in traffic.iterdir()])
    for match in records(folder):
        first, second = match["rounds"][:2]
        assert first["redeals"] > 0
        for seat in range(4):
            assert tractor_requests(first, seat, first_round=True) in seen
        assert any(
            each[0]["global"]["level"] == second["level"]
            and each[0]["global"]["banking"]["banker"] == second["dealer"]
            and not each[0]["global"]["first_round"]
            for each in seen
        )


def botzone(text):
    return script(text, "botzone")


@pytest.mark.parametrize(
    ("answer", "kind", "reason"),
    [
        ("print('3 4 5')", "protocol", "'3 4 5'"),
        ("print('{\"response\": [53, 53]}')", "illegal", "card 53"),
        ("print('{\"response\": [54]}')", "protocol", "no card id"),
        ("", "crash", "status 0"),
        ("print('{\"response\": []}'); exit(3)", "crash", "status 3"),
    ],
)
def test_faults(answer, kind, reason):
    folder = run("out", botzone(f"from sys import exit\ninput()\n{answer}"), "builtin", deals=1)
    assert bot_row(folder, "bot")["faults"] == {**NO_FAULTS, kind: 3}
    assert reason in records(folder)[0]["faults"][0]["reason"]


def test_a_bot_may_read_to_the_end_of_its_input():
    bot = botzone("import sys\nsys.stdin.read()\nprint('{\"response\": [54]}')")
    assert bot_row(run("out", bot, "builtin", deals=1), "bot")["faults"]["protocol"] == 3


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("import absent_module", [], "absent_module"),
        (
            "input()",
            settings("rules.doudizhu.bidding=true", "bots.bot.botzone_version=1"),
            "bidding",
        ),
        ("input()", settings("rules.tractor.level=N"), "joker level"),
    ],
)
def test_refused_before_play(text, flags, message):
    done = leitai(
        "run", "--bot", botzone(text), "--bot", "builtin", "--out", "out", *flags, status=2
    )
    assert message in done.stderr
    assert not list(Path().rglob("standings.json"))


def test_a_missing_program_is_refused():
    done = leitai("run", "--bot", "botzone:./absent", "--bot", "builtin", status=2)
    assert "absent" in done.stderr
