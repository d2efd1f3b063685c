"""The report's page in a browser. Every test also fails on a console message or a request."""

import re
from collections import Counter

import pytest
from browser import Page, start_chromium
from reporting import (
    HOSTILE_NAMES,
    TRUSTED,
    edit_standings,
    hostile_run,
    large_field,
    quick_run,
    write_records,
)

from conftest import GAMES, ROOT, leitai, read_json, records, standings

PHONE = 360


@pytest.fixture(scope="module")
def chromium():
    driver = start_chromium()
    yield driver
    driver.quit()


@pytest.fixture
def page(chromium):
    page = Page(chromium)
    yield page
    assert chromium.get_log("browser") == []
    assert page.requests() == page.opened
    page.run("localStorage.clear()")


def reported(*bots, deals=6, **options):
    """The page of a new run, and its games."""
    folder = quick_run("cup", *bots, deals=deals, flags=["--record", "all"], **options)
    leitai("report", folder)
    return folder / "report.html", records(folder)


def link(game, **more):
    a, b = sorted(set(game["seats"]))
    return {"deal": game["deal"], "a": a, "b": b, "leg": game["leg"], **more}


def cards(text):
    return sorted(re.findall(r"[SHDC].|[BR]J", text) if " " in text else text)


def scores(page):
    return [int(text) for text in page.texts(".outcome data")]


@pytest.mark.parametrize("game", GAMES)
def test_sort_then_watch_a_game_to_its_recorded_score(page, game):
    path, games = reported("zed=builtin", "abe=random", "sample", game=game)
    ranked = [bot["name"] for bot in standings(path.parent)["bots"]]
    page.open(path)
    assert page.texts("#standings .name") == ranked
    page.click("#standings th.bot button")
    assert page.texts("#standings .name") == ["abe", "sample", "zed"]
    page.press("ENTER")
    assert page.texts("#standings .name") == ["zed", "sample", "abe"]

    page.click(".watch")
    (record,) = [
        each
        for each in games
        if page.driver.current_url.endswith(
            "#deal={deal}&a={a}&b={b}&leg={leg}".format(**link(each))
        )
    ]
    assert page.faces('[data-seat="1"]') == cards(record["hands"][1])
    page.press("ARROW_RIGHT")
    page.click("[data-step=nextMove]")
    length = len(record["moves"])
    assert page.texts(".counter") == [f"Move 2 of {length}"]
    page.press("SHIFT", "ARROW_RIGHT")
    stop = min(trick["start"] for trick in record["tricks"] if trick["start"] > 2)
    assert page.driver.current_url.endswith(f"&move={stop}")

    page.click(f".move[value='{length - 2}']")
    page.press("ARROW_RIGHT")
    assert scores(page) == []
    page.press("ARROW_RIGHT")
    assert scores(page) == [record["score"]]
    assert page.faces(f'[data-seat="{record["moves"][-1]["seat"]}"]') == []

    page.choose("select[name=pane]", "Side by side")
    page.click("[data-step=end]")
    legs = [each for each in games if link(each, leg=0) == link(record, leg=0)]
    assert scores(page) == [leg["score"] for leg in legs]
    page.click("a.back")
    assert page.find("#games").is_displayed()


def test_tractor_marks_explains_and_hides(page):
    path, games = reported("builtin", "random", game="tractor")
    game, index = next(
        (game, i) for game in games for i, move in enumerate(game["moves"]) if "tried" in move
    )
    throw, dealer = game["moves"][index], game["dealer"]
    page.open(path, **link(game, move=index + 1))
    assert "tries to throw" in page.texts(".caption")[0]
    assert page.faces(".latest") == sorted(throw["tried"].split())
    held = page.faces(".seat")
    trumps = [
        c for c in held if c in ("BJ", "RJ") or c[0] == game["trump"] or c[1] == game["level"]
    ]
    assert len(page.texts(".seat .card.trump")) == len(trumps)
    assert len(page.texts(".seat .points")) == sum(card[1] in "5TK" for card in held)

    burial = next(move["move"] for move in game["moves"] if move["phase"] == "bury")
    start = game["tricks"][0]["start"]
    page.open(path, **link(game, move=start, seat=dealer))
    assert page.faces(".kitty") == cards(burial)
    kept = Counter(cards(f"{game['hands'][dealer]} {game['kitty']}")) - Counter(cards(burial))
    assert page.faces(".seat") == sorted(kept.elements())
    other = (dealer + 1) % 4
    page.choose("select[name=seat]", f"As seat {other} sees it")
    assert (page.faces(".seat"), page.faces(".kitty")) == (cards(game["hands"][other]), [])
    assert "buries eight cards" in page.texts(".caption")[0]
    assert page.texts(".move")[-1] == f"{dealer}Buried"


def test_an_auction_hands_over_the_kitty_and_a_seat(page):
    path, games = reported("builtin", "random", settings=["rules.doudizhu.bidding=true"])
    game = next(game for game in games if game["bidders"] != game["seats"])
    landlord, bids = game["landlord"], game["tricks"][0]["start"]
    page.open(path, **link(game, move=bids - 1, seat=landlord))
    assert page.texts(".plate .name") == game["bidders"]
    assert page.faces(".felt") == cards(game["hands"][landlord])
    page.press("ARROW_RIGHT")
    assert page.texts(".plate .name") == game["seats"]
    assert page.faces(".seat") == cards(game["hands"][landlord] + game["kitty"])


def test_a_match_steps_through_its_rounds(page):
    settings = ["rules.tractor.match=true"]
    path, (game, _) = reported("builtin", "random", game="tractor", deals=1, settings=settings)
    first, second, *_, last = game["rounds"]
    page.open(path, **link(game, round=0, move=len(first["moves"])))
    assert scores(page) == [first["score"]]
    page.press("ARROW_RIGHT")
    assert page.faces('[data-seat="2"]') == cards(second["hands"][2])
    page.press("END")
    assert scores(page) == [last["score"], game["score"]]


@pytest.mark.parametrize("on_fault", ["builtin", "forfeit"])
def test_a_reason_links_to_its_fault(page, on_fault):
    path, games = reported("builtin", "sample", game="tractor", settings=[f"on_fault={on_fault}"])
    game = next(game for game in games if "faults" in game)
    page.open(path)
    assert page.texts("#standings .fault-count") == [
        str(sum(len(g.get("faults", [])) for g in games))
    ]
    page.click("#faults tbody a")
    note = page.texts(".fault.now")[0]
    assert game["faults"][0]["reason"] in note
    assert ("forfeits" in note) == (on_fault == "forfeit")
    assert scores(page) == ([game["score"]] if on_fault == "forfeit" else [])


def test_a_diff_opens_both_games_where_they_part(page):
    options = ["--game", "doudizhu", "--seed", "test", "--deals", 6, *TRUSTED]
    leitai("diff", "builtin", "random", *options, "--json", "diff.json", "--html", "diff.html")
    finding = read_json("diff.json")["findings"][0]
    page.open("diff.html")
    page.click(".watch")
    assert page.texts(".caption .tag") == ["They part here"] * 2
    for pane, move in [(1, finding["old_move"]), (2, finding["new_move"])]:
        assert page.faces(f".pane:nth-child({pane}) .latest") == cards(move.replace("pass", ""))
    page.press("END")
    assert scores(page) == [finding["old"]["score"], finding["new"]["score"]]


def test_hostile_text_in_both_languages_on_a_phone(page):
    folder = hostile_run("cup")
    leitai("report", folder, folder)
    page.open(folder / "report.html", width=PHONE)
    assert {HOSTILE_NAMES[0], r"\x1b[31m../龙\u202e"} < set(page.texts("#standings .name"))
    assert page.texts("#faults td.reason")[0].startswith("<!--<script>alert(2)")
    page.settle()
    assert len(page.texts(".chart .line-label")) == 4
    assert not page.overflows()
    page.click("#language")
    assert page.texts("#standings h2") == ["排名"]
    assert "叫分" in page.texts("#rules")[0]
    background = "return getComputedStyle(document.body).backgroundColor"
    before = page.run(background)
    page.click("#theme")
    assert page.run(background) != before
    page.click("#faults tbody a")
    assert HOSTILE_NAMES[0] in page.texts(".fault.now")[0]
    assert not page.overflows()
    assert page.texts("#page img, #page script") == []


def test_a_large_field_is_read_by_keyboard(page):
    folder = large_field("cup", 40)
    leitai("report", folder)
    page.open(folder / "report.html")
    assert len(page.texts("#standings .name")) == 25
    page.find("#standings input").send_keys("t-03")
    assert page.texts("#standings .range")[0] == "≈ 29–33"
    rate = standings(folder)["pairings"][0]["win_rate"]
    assert page.texts(".pairing dd")[0] == f"{rate:.1%}"
    page.run("document.querySelector('.map .scroller').focus()")
    page.press("ARROW_DOWN", "ARROW_DOWN")
    assert page.texts(".pairing dd")[0] == f"{1 - rate:.1%}"
    page.click(".pairing a")
    assert page.texts("#games tbody .name") == ["bot-001", "bot-002"]


def test_missing_and_damaged_games_are_explained(page):
    path, games = reported("builtin", "random", deals=1)
    games[0]["moves"][0]["move"] = "BB"
    write_records(path.parent, games)
    edit_standings(path.parent, lambda table: table.update(complete=False))
    leitai("report", path.parent)
    page.open(path, **link(games[0], move=1))
    assert "damaged" in page.texts(".watching .notice")[0]
    page.open(path, deal=7)
    assert "not in this page" in page.texts(".watching .notice")[0]
    assert "incomplete" in page.texts("#standings .notice")[0]
    assert not re.search("NaN|null|undefined", page.texts(".overview")[0])


def test_every_phrase_is_defined():
    sources = {
        path.name: path.read_text() for path in (ROOT / "tournament/report/page").glob("*.js")
    }
    words = sources["result_words.js"] + sources["viewer_words.js"]
    defined = re.findall(r'^  "?([\w:-]+)"?: \[', words, re.MULTILINE)
    used = set(re.findall(r'say\(\s*"([^"]+)"', "".join(sources.values())))
    assert len(defined) == len(set(defined))
    assert len(used) > 100
    assert used <= set(defined)
