"""The HTML page, in headless Chromium and offline."""

import itertools
import re
import shutil

import chess
import pytest
from playwright.sync_api import expect, sync_playwright
from test_annotate import games_of
from test_puzzles import BACK_RANK, FORK, STUDENT
from test_stored import STORED, resume
from test_student import GAMES, JOB

NAME = "</script><img src=x onerror=alert(1)><!--"
GAME = f'[White "{NAME}"]\n[Result "0-1"]\n\n1. f3 {{<b>bold</b>}} e5 2. g4 Qh4# 0-1\n\n'


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def show(browser, warpmate, tmp_path):
    page = browser.new_context(
        offline=True, permissions=["clipboard-read", "clipboard-write"]
    ).new_page()
    trouble = []
    for event in ("pageerror", "dialog", "requestfailed", "console"):
        page.on(event, lambda what: trouble.append(what))

    def show(pgn, view="", *words, nodes=1000):
        """Without nodes, it is the page of `report`."""
        path = tmp_path / "page.html"
        command = ("annotate", "--no-pgn", "--nodes", nodes) if nodes else ("report",)
        warpmate(*command, "-", "--html", path, *words, stdin=pgn)
        page.goto(path.as_uri() + view)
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
    expect(verdict).to_contain_text("mate in 1")
    expect(page.locator(".stage .arrow")).to_have_count(2)
    page.get_by_label("Back").click()
    expect(verdict).to_contain_text("1... e5")
    page.locator(".moves > button").last.click()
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


def test_the_most_played_opening_is_charted_however_late_it_comes(show):
    names = [f"Rare {number}" for number in range(5100)] + ["Common"] * 3
    page = show("".join(f'[Opening "{name}"] 1. e4 *\n' for name in names), nodes=0)
    expect(page.locator(".bars > span").first).to_have_text("Common")


def arrows(page, kind):
    return [each.get_attribute("data-move") for each in page.locator(f".stage .arrow.{kind}").all()]


def copied(page, what):
    page.get_by_label(f"Copy {what}").click()
    expect(page.locator(".verdict")).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_there_is_one_verdict_and_the_inputs_notes_stand_apart(show):
    page = show("1. f3 e5 2. g4?! {Inaccuracy. e3 was best.} (2. e3) Qh4# 0-1", "#game/1/3")
    expect(page.locator(".verdict b.blunder")).to_have_text("2. g4??")
    expect(page.locator(".verdict")).not_to_contain_text("Inaccuracy")
    expect(page.locator(".moves .own").last).not_to_contain_text("Inaccuracy")
    expect(page.locator(".moves .given")).to_contain_text("In the input g4 ?! Inaccuracy. e3 was")


def test_the_better_move_is_drawn_before_the_error_and_the_punishment_after(show):
    page = show(GAME, "#game/1/2")
    (better,) = arrows(page, "best")
    page.keyboard.press("n")
    assert (arrows(page, "best"), arrows(page, "punishment")) == ([], ["d8h4"])
    page.keyboard.press("b")
    board = chess.Board("rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2")
    board.push_uci(better)
    assert copied(page, "FEN") == board.fen()


def test_variations_are_played_and_the_game_is_copied(show, warpmate):
    start = '[FEN "r3k2r/1p4P1/8/P7/8/8/8/R3K2R b KQkq - 3 20"]\n[White "A \\"B\\""]\n\n'
    pgn = (
        f"{start} 20... O-O-O {{Why}} (20... b5 21. axb6 (21. gxh8=Q+ $1 {{Deep}}) O-O-O) 21. O-O *"
    )
    page = show(pgn, nodes=0)
    (game,) = games_of(pgn.encode())
    line = game.variations[1]
    page.get_by_role("button", name="20... b5").click()
    assert copied(page, "FEN") == line.board().fen()
    page.keyboard.press("ArrowRight")
    assert copied(page, "FEN") == line.next().board().fen()
    page.get_by_role("button", name="21. gxh8=Q+!").click()
    assert copied(page, "FEN") == line.variations[1].board().fen()
    page.keyboard.press("Escape")
    assert copied(page, "FEN") == game.board().fen()
    (again,) = games_of(copied(page, "PGN").encode())
    assert str(again.mainline()) == str(game.mainline())
    assert again.headers["White"] == game.headers["White"]


@pytest.mark.parametrize(("site", "links"), [("https://example.org/a", 1), ("javascript:f()", 0)])
def test_only_a_web_address_is_a_link(show, site, links):
    page = show(f'[Site "{site}"] 1. e4 *', nodes=0)
    expect(page.locator(".facts")).to_contain_text(site)
    expect(page.locator(".facts a[target]")).to_have_count(links)


@pytest.mark.parametrize(("width", "height", "least"), [(1366, 768, 560), (740, 360, 300)])
def test_board_moves_and_graph_fit_together(show, sample, width, height, least):
    page = show(sample, "#game/1/20", nodes=50)
    page.set_viewport_size({"width": width, "height": height})
    boxes = [page.locator(part).bounding_box() for part in (".stage .board", ".moves", ".graph")]
    assert all(box["y"] + box["height"] <= height for box in boxes)
    assert all(box["x"] + box["width"] <= width for box in boxes)
    assert boxes[0]["width"] >= least
    assert boxes[1]["height"] >= 100


def test_printing_gives_the_whole_game_with_diagrams_and_no_buttons(show, sample):
    page = show(sample, "#game/1")
    page.emulate_media(media="print")
    text = page.locator("main").inner_text()
    assert all(node.san() in text for node in games_of(sample)[0].mainline())
    assert page.locator("figure .board:visible").count() >= 2
    expect(page.locator("button:visible")).to_have_count(0)


def test_games_from_a_checkpoint_of_version_1_are_shown(show, warpmate, tmp_path):
    resume(warpmate, "checkpoint-1-page", tmp_path)
    page = show("")
    page.goto((tmp_path / "job" / "page.html").as_uri() + "#game/1/3")
    expect(page.locator(".verdict")).to_contain_text("2. g4??")
    expect(page.locator('.stage [data-man="Pg4"]')).to_have_count(1)
    expect(page.locator(".moves")).to_contain_text("Allows mate in 1.")


def section(page, title):
    return page.locator("section", has=page.get_by_role("heading", name=title))


def test_a_students_figures_lead_to_their_positions(show):
    page = show(GAMES, "", *JOB[2:])
    expect(section(page, "as White")).to_contain_text("King's Pawn Game+2 =1 \u22120")
    expect(section(page, "as Black")).to_contain_text("King's Pawn Game+0 =0 \u22122")
    expect(section(page, "Repeated")).to_contain_text(
        re.compile(r"3... Nf6\?\? in 2 gamesBetter: ")
    )
    expect(section(page, "let go").locator("td")).to_contain_text(["Bob", "+", "3. a3??", "Drawn"])
    expect(section(page, "Trend").locator("circle")).to_have_count(4)
    expect(section(page, "Trend").locator("polyline")).to_have_count(0)
    for title in ("theme", "time left", "phase"):
        for side in ("student", "opponents"):
            link = section(page, title).locator(f"a.{side}").first
            errors = int(re.search(r"(?<![\d.])\d+(?![\d.])", link.text_content())[0])
            link.click()
            expect(page.locator("h1")).to_contain_text("Errors of")
            expect(page.locator(".position")).to_have_count(errors)
            page.go_back()
    section(page, "Repeated").locator("a").first.click()
    expect(page.locator("h1")).to_contain_text("comes back")
    page.locator(".position").last.click()
    expect(page.locator(".verdict")).to_contain_text("3... Nf6??")
    expect(page.locator(".stage .board")).to_have_attribute("aria-label", re.compile("Black's"))
    expect(page.locator(".clock")).to_have_text(["0:59", "0:08"])
    page.keyboard.press("]")
    expect(page).to_have_url(re.compile("#game/3/0"))
    page.keyboard.press("n")
    expect(page.locator(".verdict")).to_contain_text("3. a3??")


def test_a_students_report_has_nothing_that_needs_a_search(show, warpmate):
    page = show(warpmate.annotate(GAMES, nodes=1000), "", *JOB[2:], nodes=0)
    expect(section(page, "Repeated")).to_contain_text("3... Nf6?? in 2 games")
    assert not re.search("theme|Better|Puzzles|Worksheet", page.locator("body").inner_text())


def with_evals(date, result, moves):
    """A game of Ann's as White, from moves such as "e4=0.3"."""
    text = re.sub(r"=(\S+)", r" {[%eval \1]}", moves)
    return f'[White "Ann"] [Black "Bob"] [Date "{date}"] [Result "{result}"] {text} {result}\n\n'


def test_a_won_game_is_let_go_at_an_error(show):
    moves = "1. e4=0.3 e5=4.0 2. Nf3=3.6 Nc6=3.6 3. Ng5=-5.0 Qxg5=-5.0"
    page = show(with_evals("2024.01.01", "0-1", moves), "", "--student", "Ann", nodes=0)
    expect(section(page, "let go").locator("td")).to_have_text(["Bob", "+4.0", "3. Ng5??", "Lost"])


def test_a_small_change_in_accuracy_looks_small(show):
    pgn = with_evals("2024.01.01", "1-0", "1. e4=0.15 e5=0.15")
    pgn += with_evals("2025.01.01", "1-0", "1. e4=0.05 e5=0.05")
    ticks = section(show(pgn, "", "--student", "Ann", nodes=0), "Trend").get_by_text(
        re.compile(r"^\d+%$")
    )
    expect(ticks).to_have_text([f"{tick}%" for tick in range(90, 101, 2)])


def test_bands_of_time_left_name_both_ends(show):
    labels = section(show(GAMES, "", *JOB[2:]), "time left").locator(".pairs > span")
    expect(labels).to_have_text(["< 10 s", "30\u201360 s"])


@pytest.mark.parametrize(("width", "height"), [(320, 640), (640, 360)])
def test_a_phone_shows_the_whole_verdict(show, width, height):
    page = show("1. e4 e5 2. Nf3 Qg5 3. a3 Qg6 *", "#game/1/4")
    page.set_viewport_size({"width": width, "height": height})
    verdict = page.locator(".verdict")
    expect(verdict).to_contain_text(re.compile("was best.*The green arrow"))
    assert verdict.evaluate("panel => panel.scrollHeight - panel.clientHeight") == 0


def test_printing_unfolds_a_students_rows(show):
    pgn = "".join(f'[White "Ann"] [Opening "Line {n}"] 1. e4 1-0\n' for n in range(12))
    page = show(pgn, "", "--student", "Ann", nodes=0)
    rows = section(page, "as White").locator("a:visible")
    expect(rows).to_have_count(10)
    page.pdf()
    expect(rows).to_have_count(12)


@pytest.mark.parametrize("width", [320, 1366])
def test_the_labels_of_a_long_games_phases_do_not_overlap(show, width):
    moves = "1. e4 d5 2. exd5 Qxd5 3. Qf3 Qxf3 4. Nxf3 Bg4 5. Be2 Bxf3 6. Bxf3 Nc6 7. Bxc6+ bxc6 "
    moves += "8. d3 Nh6 9. Bxh6 gxh6 " + "Kd2 Kd7 Ke1 Ke8 " * 60
    page = show(moves + "*", "#game/1", nodes=0)
    page.set_viewport_size({"width": width, "height": 740})
    labels = page.locator(".graph .phase")
    expect(labels).to_have_text(["Opening", "Middlegame", "Endgame"])
    expect(labels.first).to_have_css("overflow-x", "hidden")
    boxes = [label.bounding_box() for label in labels.all()]
    assert all(a["x"] + a["width"] <= b["x"] + 0.1 for a, b in itertools.pairwise(boxes))


def test_a_phones_list_of_games_shows_the_result(show):
    game = f'[White "{"W" * 40}"] [Black "{"B" * 40}"] 1. e4 1/2-1/2\n'
    page = show(game * 2, "#games", nodes=0)
    page.set_viewport_size({"width": 320, "height": 640})
    expect(page.get_by_role("cell", name="1/2-1/2").first).to_be_in_viewport(ratio=0.99)


def square(page, name):
    return page.locator(f'.solving [data-square="{name}"]').last


def play(page, move):
    for name in (move[:2], move[2:]):
        square(page, name).click()


def test_a_student_solves_a_line_with_hints_and_sees_what_refutes_a_wrong_try(show):
    page = show(FORK + BACK_RANK, "#puzzles/2", *STUDENT)
    answer = page.locator(".answer")
    expect(page.locator(".side")).to_contain_text("You played Re1: find a mate in 2.")
    play(page, "d1e1")
    expect(answer).to_contain_text("That is the move of the game.")
    play(page, "h2h3")
    expect(answer).to_contain_text("After h3, Black answers Qxd1+, and you are lost.")
    expect(page.locator(".solving .arrow.punishment")).to_have_attribute("data-move", "b3d1")
    answer.get_by_role("button", name="Qxd1+").click()
    expect(page.locator('.solving [data-man="qd1"]')).to_have_count(1)
    page.keyboard.press("h")
    expect(answer).to_contain_text("Look for a check.")
    expect(page.locator(".picked")).to_have_count(0)
    page.get_by_label("Hint").click()
    expect(page.locator(".picked")).to_have_attribute("data-square", "d1")
    square(page, "d1").drag_to(square(page, "d8"))
    expect(answer).to_contain_text("Correct: Rd8+Black answers Rxd8. Find the next move.")
    play(page, "e7d8")
    page.get_by_label("Knight").click()
    expect(answer).to_contain_text("After exd8=N, Black answers")
    play(page, "e7d8")
    page.get_by_label("Rook").click()
    expect(answer).to_contain_text("Correct: exd8=R#")
    page.keyboard.press("p")
    expect(page.locator(".side")).to_contain_text(re.compile("Puzzle 1 of 2.*Solved so far: 1"))
    page.keyboard.press("s")
    expect(answer).to_contain_text(re.compile(r"2\. Ne7\+ K.. 3\. Nxc8"))


def test_a_puzzle_from_a_part_without_refutations_can_be_solved(show, warpmate, tmp_path):
    warpmate("merge", STORED / "parts-2", "--student", "b", "--html", tmp_path / "old.html")
    page = show("")
    page.goto((tmp_path / "old.html").as_uri() + "#puzzles")
    play(page, "a7a6")
    expect(page.locator(".answer")).to_contain_text("There is a better move.")
    play(page, "d8e7")
    expect(page.locator(".answer")).to_contain_text("Correct: Qe7")


FREE_QUEEN = "1. e4 e5 2. Nf3 Qg5 3. a3 Qg6 *\n\n"
LESSONS = FORK + BACK_RANK + f'[White "Ann"] [Black "{NAME}"] {FREE_QUEEN}'


def test_the_costliest_themes_lead_to_their_examples_and_drills(show):
    page = show(LESSONS, "", *STUDENT)
    expect(page.locator("h1 + .lesson")).to_have_count(1)
    expect(page.locator(".lesson")).to_have_count(3)
    hanging = page.locator(".lesson", has_text="Hanging pieces")
    words = (
        r"Hanging pieces cost Ann 0\.\d points, against 0\.\d for the opponents: 1 move missed a"
    )
    expect(hanging).to_contain_text(re.compile(words))
    expect(hanging.locator(".position")).to_contain_text([NAME])
    expect(hanging.locator(".position b")).to_have_text(["3. a3??"])
    hanging.get_by_role("link", name="Solve 1 puzzle").click()
    expect(page.locator(".side")).to_contain_text(re.compile("Puzzle 1 of 1.*You played a3"))
    page.get_by_role("link", name="Checkmates").click()
    expect(page.locator(".side")).to_contain_text("Puzzle 1 of 2")
    page.get_by_role("link", name="Hanging pieces").click()
    expect(page.locator(".side")).to_contain_text(re.compile("Puzzle 1 of 1.*You played Re1"))


def test_a_theme_counts_for_more_if_the_opponents_handle_it_better(show):
    """Each game has five errors by one side, with the same motif and loss."""
    page = show(LESSONS, "", *STUDENT)
    errors = [("fork", 12, "white"), ("fork", 12, "black"), ("fork", 12, "black")]
    errors += [("pin", 10, "white"), ("mate", 90, "white"), ("centre", 1, "white")]
    page.evaluate(
        """errors => {
          const [game] = data.games.slice(-1);
          const plain = game.moves.map(({step}) => ({step, eval: "0.0", best: step}));
          data.games = errors.map(([motif, loss, side]) => ({
            ...game, main: null, puzzles: [],
            moves: [...plain, ...plain].slice(0, 10).map((move, i) => SIDES[i % 2] === side
              ? {...move, mark: "mistake", motif, loss} : move)}));
          showView();
        }""",
        errors,
    )
    sentences = [
        "Checkmates cost Ann 1.0 points, against 0.0",
        "Pins and skewers cost Ann 0.5 points, against 0.0",
        "Forks and double attacks cost Ann 0.6 points, against 1.2",
    ]
    expect(page.locator(".lesson")).to_contain_text(sentences)


def test_a_worksheet_has_the_chosen_puzzles_and_their_answers_apart(show):
    page = show(LESSONS, "#worksheet", *STUDENT)
    tasks, answers = page.locator(".tasks figure"), page.locator(".answers li")
    expect(tasks).to_have_count(3)
    page.get_by_label("First puzzle").fill("3")
    page.keyboard.press("Enter")
    expect(tasks).to_have_text([re.compile(r"3\. White to move")])
    for theme in ("Forks", "Checkmates"):
        page.get_by_role("link", name=theme).click()
        expect(page.locator(".chooser .chosen", has_text=theme)).to_have_count(1)
    expect(answers).to_contain_text(["2. Ne7+", "2. Rd8+ Rxd8 3. exd8="])
    page.emulate_media(media="print")
    assert not re.search("Ne7|Rd8", page.locator(".worksheet").inner_text())
    expect(page.locator(":is(a, button, input):visible")).to_have_count(0)
    expect(page.locator(".arrow")).to_have_count(0)
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 2


def test_a_students_views_fit_a_phone(show):
    page = show(LESSONS, "", *STUDENT)
    page.set_viewport_size({"width": 320, "height": 640})
    for tab in ("Worksheet", "Puzzles", "Overview"):
        page.locator("nav").get_by_role("link", name=tab).click()
        expect(page.locator("nav .chosen")).to_have_text(tab)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
