"""The first visit, and the page that takes its runtime from the CDN. A route stands in for that."""

import pytest

from opal.cli.commands.web import runtime
from tests.support.browser import RUNTIME, WARREN

pytestmark = pytest.mark.browser

FILES = {
    file.cdn_url: RUNTIME / "node_modules" / file.package / file.path for file in runtime.FILES
}
WASM = next(url for url in FILES if url.endswith(".wasm"))


def serve(route, more=b""):
    body = FILES[route.request.url].read_bytes() + more
    route.fulfill(body=body, headers={"Access-Control-Allow-Origin": "*"})


@pytest.fixture
def tab(new_tab):
    tab = new_tab()
    tab.page.route(f"{runtime.CDN}**", lambda route: serve(route))
    return tab


def test_the_name_and_the_progress_show_while_the_runtime_comes(host, tab):
    held = []
    tab.page.route(WASM, lambda route: held.append(route))
    tab.go(host.export(WARREN, "cdn", runtime=()))
    assert not (host.folder / "games/cdn/runtime").exists()
    assert tab.words("h1") == "The Warren" and "a mole on each" in tab.words("#cover")
    share = "document.querySelector('progress').position"
    tab.wait_until(lambda: held and 0.2 < tab.page.evaluate(share) < 0.5, "some progress")
    serve(held[0])
    tab.wait_for("The Warren", "New game").press(["n", "Enter"]).rest(2)


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("python_stdlib.zip", lambda route: route.abort()),
        ("xterm.css", lambda route: route.fulfill(status=404)),
        ("pyodide.asm.wasm", lambda route: serve(route, more=b" ")),
        ("pyodide.mjs", lambda route: serve(route, more=b" ")),
    ],
)
def test_a_runtime_that_cannot_be_had_gets_a_plain_message(host, tab, fault, name):
    tab.page.route(f"**/{name}", fault)
    tab.go(host.export(WARREN, "broken", runtime=()))
    tab.wait_for_words("#status", f"{name} from cdn.jsdelivr.net is missing or damaged")
    assert not tab.page.locator("progress").is_visible() and not tab.page.workers


def test_a_page_that_is_opened_as_a_file_asks_for_a_server(host, warren, new_tab):
    tab = new_tab((host.folder / "games/warren/index.html").as_uri())
    tab.wait_for_words("#status", "needs a web server")
