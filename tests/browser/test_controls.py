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


def set_result(canvas, **fields):
    canvas.pad.evaluate(
        """({drawing}, fields) => {
          const [stroke] = drawing.strokes;
          drawing.update(stroke, {result: {...stroke.result, ...fields}});
        }""",
        fields,
    )


def far_line(confidence):
    line = {"type": "line", "start": [500, 150], "end": [700, 150]}
    segments = [{"kind": "line", "start": 0, "end": 1, "geometry": line}]
    return {"primitive": "line", "shape": None, "confidence": confidence, "segments": segments}


def test_the_views(canvas):
    draw(canvas, triangle(31))
    tokens = ["--ink", "--ink-faint", "--shape-straight", "--corner"]
    for key, painted in [("1", tokens[:1]), ("2", tokens[1:]), ("3", tokens[:1])]:
        canvas.page.keyboard.press(key)
        assert [token for token in tokens if canvas.pixels(token)] == painted


@pytest.mark.parametrize(("confidence", "name"), [(0.5, "Line"), (0.49, "Line?")])
def test_the_tidied_view_keeps_the_ink_of_an_unsure_reading(canvas, confidence, name):
    draw(canvas, triangle(16))
    canvas.page.get_by_label("Tidied").check()
    set_result(canvas, **far_line(confidence))
    expect(canvas.page.locator(".reading-name")).to_have_text(name)
    assert (canvas.pixels("--ink", (220, 460)) > 0) == (confidence < 0.5)
    assert (canvas.pixels("--ink", (600, 150)) > 0) == (confidence >= 0.5)


def test_picking_an_alternative_draws_it(canvas):
    draw(canvas, triangle(16))
    set_result(canvas, alternatives=[far_line(0.1)])
    canvas.page.get_by_role("button", name="Line 10%").click()
    expect(canvas.page.locator(".reading-name")).to_have_text("Line")
    assert canvas.pixels("--shape-straight", (600, 150)) > 0


def test_undo_redo_and_clear(canvas):
    page = canvas.page
    draw(canvas, triangle(31))
    draw(canvas, circle(24))
    painted = canvas.shape_pixels()
    page.keyboard.press("Control+z")
    assert canvas.pixels("--shape-curved") == 0
    expect(page.locator(".reading-name")).to_have_text("Triangle")
    page.keyboard.press("Control+Shift+Z")
    page.get_by_label("Clear").click()
    assert canvas.shape_pixels() == 0
    expect(page.get_by_text("Watch a demonstration")).to_be_visible()
    page.get_by_label("Undo").click()
    assert canvas.shape_pixels() == painted


def test_choosing_methods_reads_the_canvas_again(canvas):
    draw(canvas, circle())
    canvas.page.get_by_label("Methods").click()
    menu = canvas.page.locator("#methods option")
    assert menu.all_inner_texts() == [*CORNER_FINDERS, *PRIMITIVE_RECOGNIZERS]
    name = list(CORNER_FINDERS)[-1]
    set_result(canvas, **far_line(1))
    canvas.page.get_by_label("Corner finder").select_option(name)
    expect(canvas.page.locator(".reading-name")).to_have_text("Circle")
    (stroke,) = canvas.strokes()
    expected = recognize(Stroke(**stroke["ink"]), corners=name).corners
    assert [c["index"] for c in stroke["result"]["corners"]] == [c.index for c in expected]


def test_the_demonstration_draws_until_a_person_does(canvas):
    canvas.page.get_by_text("Watch a demonstration").click()
    canvas.page.wait_for_function("(pad) => pad.drawing.strokes[0]?.final", arg=canvas.pad)
    assert canvas.strokes()[0]["result"]["shape"] == "rectangle"
    Pointer(canvas.page, "mouse").draw(circle(24))
    canvas.page.wait_for_timeout(600)
    last = canvas.strokes()[-1]
    assert (last["pointerType"], last["open"]) == ("mouse", False)


def test_the_theme_follows_the_system_until_it_is_switched(new_page, server):
    canvas = Canvas(new_page(color_scheme="dark"), server.link)
    root = canvas.page.locator("html")
    expect(root).to_have_attribute("data-theme", "dark")
    draw(canvas, triangle(16))
    canvas.page.get_by_label("Switch between light and dark").click()
    assert canvas.pixels("--shape-straight") > 0
    canvas.page.reload()
    expect(root).to_have_attribute("data-theme", "light")


@pytest.mark.parametrize(("width", "height"), [(320, 568), (740, 360), (820, 1180)])
def test_controls_fit_the_screen_and_a_finger(new_page, server, width, height):
    page = Canvas(new_page(width, height), server.link).page
    boxes = [button.bounding_box() for button in page.locator(".button:visible").all()]
    assert len(boxes) >= 9
    for box in boxes:
        assert min(box["width"], box["height"]) >= 44
        assert 0 <= box["x"] <= width - box["width"]
        assert 0 <= box["y"] <= height - box["height"]
