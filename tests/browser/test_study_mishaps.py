"""No trial is lost, whatever befalls a participant's page."""

from playwright.sync_api import expect

from tests.harness import ink
from tests.harness.browser import Pointer
from tests.harness.studies import Participant, Study, begin, hand_in


def draw_and_go_on(page, points=31):
    Pointer(page).draw(ink.triangle(points))
    page.get_by_role("button", name="Next").click()


def sizes(study):
    return [len(sample["strokes"][0]["x"]) for sample in study.exported()]


def test_a_second_tab_keeps_up_with_the_first(browser, server):
    study = Study(server)
    with browser.new_context() as context:
        first = begin(context.new_page(), study.link)
        second = context.new_page()
        second.goto(study.link)
        expect(second.locator("#position")).to_have_text("1 of 3")
        draw_and_go_on(first, 31)
        expect(second.locator("#position")).to_have_text("2 of 3")
        draw_and_go_on(second, 40)
        expect(first.locator("#position")).to_have_text("3 of 3")
        expect(second.locator("#saved")).to_have_text("Saved")
    assert sizes(study) == [31, 40]


def test_unsent_trials_outlast_a_server_that_was_started_on_the_wrong_folder(new_page, server):
    study = Study(server)
    page = begin(new_page(), study.link)
    home, unknown = page.url, {"error": {"code": "not_found", "message": "unknown"}}
    page.route("**/take/**", lambda route: route.fulfill(status=404, json=unknown))
    with page.expect_navigation():
        draw_and_go_on(page)
    page.unroute("**/take/**")
    page.goto(home)
    expect(page.locator("#position")).to_have_text("2 of 3")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert sizes(study) == [31]


def test_unsent_trials_are_owned_up_to_and_outlast_a_failed_withdrawal(new_page, server):
    study = Study(server)
    page = begin(new_page(), study.link)
    study.post("/state", state="closed")
    draw_and_go_on(page)
    expect(page.get_by_text("Not yet sent: 1 drawing")).to_be_visible()
    page.get_by_label("About this study").click()
    expect(page.get_by_role("button", name="I am someone else")).to_be_disabled()
    page.route("**/withdraw", lambda route: route.fulfill(status=502, body="Bad gateway"))
    page.get_by_role("button", name="Withdraw").click()
    page.get_by_role("button", name="Delete my data").click()
    expect(page.get_by_text("Bad gateway")).to_be_visible()
    study.post("/state", state="open")
    page.goto(study.link)
    expect(page.locator("#saved")).to_have_text("Saved")
    assert sizes(study) == [31]


def test_a_refused_trial_costs_no_later_drawing(new_page, server):
    study, held = Study(server), []
    page = begin(new_page(), study.link)
    page.route("**/trials/0", lambda route: held.append(route), times=1)
    draw_and_go_on(page)
    Pointer(page).draw(ink.triangle(40))
    held[0].fulfill(status=413, json={"error": {"code": "too_large", "message": "too much"}})
    expect(page.locator("#advice")).to_contain_text("draw this one again")
    draw_and_go_on(page, 49)
    hand_in(page)
    assert sizes(study) == [49, 40]


def test_a_stranger_with_the_same_id_displaces_no_trial(new_page, server):
    study = Study(server)
    page = begin(new_page(), link := f"{study.link}?participant=7")
    Pointer(page).draw(ink.triangle(31))
    Participant(link).hand_in(0, ink.circle())
    page.keyboard.press("Enter")
    expect(page.get_by_text("has added 1 drawing")).to_be_visible()
    with page.expect_navigation():
        page.get_by_role("button", name="Not me").click()
    expect(page.locator("#position")).to_have_text("2 of 3")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert sizes(study) == [31]
