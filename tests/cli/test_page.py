"""The HTML page, in headless Chromium and offline."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

NAME = "</script><img src=x onerror=alert(1)><!--"
GAME = f'[White "{NAME}"]\n[Result "0-1"]\n\n1. f3 {{<b>bold</b>}} e5 2. g4 Qh4# 0-1\n\n'


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def show(browser, warpmate, tmp_path):
    page = browser.new_context(offline=True).new_page()
    trouble = []
    for event in ("pageerror", "dialog", "requestfailed", "console"):
        page.on(event, lambda what: trouble.append(what))

    def show(pgn, view="", nodes=1000):
        warpmate.annotate(pgn, "--no-pgn", "--html", tmp_path / "page.html", nodes=nodes)
        page.goto((tmp_path / "page.html").as_uri() + view)
        return page

    yield show
    page.close()
    assert not trouble


def test_keys_and_clicks_step_through_a_game(show):
    page = show(GAME)
    verdict = page.locator(".verdict")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(verdict).to_contain_text("2. g4??")
    expect(verdict).to_contain_text("Allows mate in 1.")
    expect(page.locator(".stage .arrow")).to_have_count(2)
    page.get_by_label("Back").click()
    expect(verdict).to_contain_text("1... e5")
    page.locator(".moves button").last.click()
    expect(verdict).to_contain_text("Qh4#")
    page.locator(".graph").click(position={"x": 2, "y": 40})
    expect(verdict).to_contain_text("Start")


def test_names_and_comments_stay_text(show):
    page = show(GAME)
    expect(page.locator(".player").last).to_contain_text(NAME)
    expect(page.locator(".moves")).to_contain_text("<b>bold</b>")
    page.get_by_role("link", name="Players").click()
    expect(page.locator("table")).to_contain_text(NAME)
    expect(page.locator("img")).to_have_count(0)


def test_a_table_sorts_and_leads_to_a_game(show, sample):
    page = show(sample, "#games")
    orders = []
    for _ in range(2):
        page.locator("th", has_text="White").first.click()
        orders.append(page.locator("tbody tr").all_inner_texts())
    assert orders[0] != orders[1]
    assert sorted(orders[0]) == sorted(orders[1])
    page.locator("tbody a").first.click()
    expect(page.locator(".stage")).to_be_visible()


@pytest.mark.parametrize("view", ["#overview", "#players", "#games", "#game/1/20"])
def test_fits_a_phone(show, sample, view):
    page = show(sample, view, nodes=50)
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.locator("main").inner_text().strip()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_large_database_says_what_it_leaves_out(show):
    expect(show(GAME * 1200, "#games", nodes=1).locator("main")).to_contain_text("1,000")


def test_no_games_make_a_page_too(show):
    assert show("").locator("main").inner_text().strip()
