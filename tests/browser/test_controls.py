import pytest
from playwright.sync_api import expect

from algorithms import Stroke, recognize
from algorithms.methods import CORNER_FINDERS, PRIMITIVE_RECOGNIZERS
from tests.harness.browser import Pointer
from tests.harness.canvas import Canvas
from tests.harness.ink import circle, triangle


def draw(canvas, ink):
    Pointer(canvas.page).draw(ink)
    canvas.wait_for_reading()


def test_the_views(canvas):
    draw(canvas, triangle(31))
    tokens = ["--ink", "--ink-faint", "--shape-straight", "--corner"]
    canvas.page.keyboard.press("2")
    assert [token for token in tokens if canvas.pixels(token)] == tokens[1:]
    canvas.page.keyboard.press("1")
    assert [token for token in tokens if canvas.pixels(token)] == tokens[:1]


def test_an_unsure_reading_says_so(canvas):
    def doubt(route):
        answer = route.fetch().json()
        answer["shapes"][0]["confidence"] = 0.49
        route.fulfill(json=answer)

    canvas.page.route("**/api/tidy", doubt)
    draw(canvas, triangle(16))
    expect(canvas.page.locator(".reading-name")).to_have_text("Triangle?")


def test_undo_redo_and_clear(canvas):
    page = canvas.page
    draw(canvas, triangle(31))
    draw(canvas, circle(24))
    drawn = canvas.items()
    page.keyboard.press("Control+z")
    assert canvas.pixels("--ink", (660, 360)) == 0
    page.keyboard.press("Control+Shift+Z")
    canvas.use_menu("Menu", "Clear the board")
    assert canvas.pixels("--ink") + canvas.shape_pixels() == 0
    expect(page.get_by_text("Watch a demonstration")).to_be_visible()
    page.get_by_label("Undo").click()
    assert canvas.items() == drawn
    assert canvas.pixels("--ink", (220, 460)) > 0


def test_choosing_methods_reads_the_canvas_again(canvas):
    draw(canvas, circle())
    canvas.page.get_by_label("Settings").click()
    menu = canvas.page.locator("#methods option")
    assert menu.all_inner_texts() == [*CORNER_FINDERS, *PRIMITIVE_RECOGNIZERS]
    name = list(CORNER_FINDERS)[-1]
    canvas.pad.evaluate("({drawing}) => drawing.update(drawing.strokes[0], {result: null})")
    canvas.page.get_by_label("Corner finder").select_option(name)
    canvas.page.wait_for_function("(pad) => pad.drawing.strokes[0].result", arg=canvas.pad)
    (stroke,) = canvas.strokes()
    expected = recognize(Stroke(**stroke["ink"]), corners=name).corners
    assert [c["index"] for c in stroke["result"]["corners"]] == [c.index for c in expected]


def test_the_demonstration_draws_until_a_person_does(canvas):
    canvas.page.get_by_text("Watch a demonstration").click()
    canvas.page.wait_for_function("(pad) => pad.drawing.strokes[0]?.final", arg=canvas.pad)
    assert canvas.strokes()[0]["result"]["shape"] == "rectangle"
    Pointer(canvas.page, "mouse").draw(circle(24))
    canvas.page.wait_for_timeout(600)
    assert canvas.items()[-1]["pointerType"] == "mouse"
    assert canvas.pad.evaluate("(pad) => [pad.pen.open, pad.editor.view]") == [None, "tidied"]


def test_the_theme_follows_the_system_until_it_is_switched(new_page, server):
    canvas = Canvas(new_page(color_scheme="dark"), server.url)
    root = canvas.page.locator("html")
    expect(root).to_have_attribute("data-theme", "dark")
    draw(canvas, triangle(16))
    canvas.use_menu("Menu", "Switch between light and dark")
    assert canvas.pixels("--ink") > 0
    canvas.page.reload()
    expect(root).to_have_attribute("data-theme", "light")


@pytest.mark.parametrize(("width", "height"), [(320, 568), (740, 360), (820, 1180)])
def test_controls_fit_the_screen_and_a_finger(new_page, server, width, height):
    page = Canvas(new_page(width, height), server.url).page
    boxes = [button.bounding_box() for button in page.locator(".button:visible").all()]
    assert len(boxes) >= 9
    for box in boxes:
        assert min(box["width"], box["height"]) >= 44
        assert 0 <= box["x"] <= width - box["width"]
        assert 0 <= box["y"] <= height - box["height"]
