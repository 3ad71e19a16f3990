"""A game on a phone, by touch alone."""

import pytest

from tests.support.browser import PHONE, Tab, forget_games

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def phone(launch):
    with launch(**PHONE) as context:
        yield context


def touch(tab, *points, hold=lambda: None):
    """Puts a finger down, moves it through some points, and lifts it after `hold` returns."""
    session = tab.page.context.new_cdp_session(tab.page)
    for index, (x, y) in enumerate(points):
        kind = "touchMove" if index else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    hold()
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def tap_until(tab, labels, text):
    """Taps buttons in turn, as a person would: each once the screen has come to rest."""
    for label in labels * 100:
        if text in tab.text:
            return
        before = tab.tap_button(label).text
        tab.page.wait_for_timeout(200)
        while before != (before := tab.text):
            tab.page.wait_for_timeout(200)
    pytest.fail(f"never saw {text}:\n{tab.text}")


@pytest.mark.parametrize("width, height", [(390, 844), (844, 390)])
def test_a_floor_is_played_by_touch_alone(phone, host, warren, width, height):
    forget_games(phone, host.origin)
    tab = Tab(phone)
    tab.page.set_viewport_size({"width": width, "height": height})
    tab.go(warren).tap("New game").tap("Start", "HP")
    assert tab.page.evaluate("terminal.options.fontSize") >= 13
    assert tab.page.evaluate("terminal.textarea.inputMode") == "none"
    for part in [*tab.page.locator("#buttons button").all(), tab.page.locator(".xterm-screen")]:
        box = part.bounding_box()
        assert box["x"] + box["width"] <= width and box["y"] + box["height"] <= height
        assert min(box["width"], box["height"]) >= 44

    touch(tab, tab.point(tab.cursor), hold=lambda: tab.wait_for("Esc closes"))
    assert tab.page.get_by_role("button", name="Explore").is_disabled()
    tab.tap_button("Esc").wait_gone("Esc closes")
    if height > width:  # On its side, the whole of the help fits.
        before = tab.tap("help", "scroll").text
        swipe = ((100, y) for y in range(250, 100, -25))
        # The finger rests before it lifts. After a fling, the next tap would only stop that.
        touch(tab, *swipe, hold=lambda: tab.page.wait_for_timeout(300))
        tab.wait_until(lambda: tab.text != before and "scroll" in tab.text)
        tab.tap_button("Esc").wait_gone("scroll")

    tap_until(tab, ["Explore", "Fight"], "You kill the mole")
    tap_until(tab, ["Explore"], "Nothing is left to explore")
    tab.tap_button("Use", "Esc").tap("0) ", "The tonic warms you")
    tap_until(tab, ["Stairs"], "Floor 2")
    tab.tap_button("Pack", "Esc").tap_button("Esc").tap_button("Keys")
    assert tab.page.evaluate("terminal.textarea.inputMode") == "text"
    tab.page.close()
    assert tab.errors == []
