from playwright.sync_api import expect

from tests.harness.browser import Pointer
from tests.harness.canvas import Canvas
from tests.harness.ink import circle, triangle
from tests.harness.server import Server


def test_the_page_keeps_drawing_offline_and_catches_up(new_page):
    with Server() as server:
        canvas = Canvas(new_page(), server.url)
        pen = Pointer(canvas.page)
        pen.press(triangle(31))
        pen.move(stop=15)
        canvas.wait_for_reading("preview")
        server.kill()
        canvas.wait_until("offline")
        expect(canvas.page.get_by_text("Offline")).to_be_visible()

        pen.move()
        pen.lift()
        pen.press(circle(24))
        pen.move(stop=12)
        assert canvas.pixels("--ink", (560, 460)) > 0

        server.start()
        canvas.wait_for_reading("preview")
        pen.move()
        pen.lift()
        canvas.wait_for_reading("final")
        canvas.choose("view", "overlay")
        canvas.page.wait_for_function(
            "({drawing}) => drawing.strokes.filter((one) => one.final).length === 2", arg=canvas.pad
        )
    second, first = sorted(canvas.strokes(), key=lambda stroke: len(stroke["ink"]["x"]))
    assert first["result"]["shape"] == "triangle"
    assert (len(second["ink"]["x"]), second["result"]["primitive"]) == (24, "circle")


def test_polling_serves_where_websockets_are_refused(new_page, server):
    page = new_page()
    page.add_init_script(
        """window.WebSocket = class extends WebSocket {
          constructor(url) { super(url.replace("/socket.io/", "/refused/")); }
        }"""
    )
    Canvas(page, server.url)
    with page.expect_request(lambda request: "stroke:end" in (request.post_data or "")):
        Pointer(page).draw(triangle(31))
    expect(page.locator(".reading[data-state=final] .reading-name")).to_have_text("Triangle")


def test_the_page_asks_nothing_of_other_hosts(new_page, server):
    page = new_page()
    responses = []
    page.on("response", lambda response: responses.append(response))
    Canvas(page, server.url)
    assert len(responses) > 10
    assert all(response.ok and response.url.startswith(server.url) for response in responses)
