"""Headless Chromium. A test module gets it with `pytest_plugins = ["browser"]`."""

import pytest
from harness import need, need_module

# Without these, Chromium calls its maker's servers as it starts.
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
BOTH_THEMES = pytest.mark.parametrize("theme", ["light", "dark"])

# For each element with text of its own: the text, its right edge, and how light it is. Bars and
# frames have the same colours in both themes, and what scrolls sideways may lie past the edge.
TEXTS = """() => [...document.querySelectorAll("*")]
  .filter((each) => each.checkVisibility())
  .filter((each) => !each.closest(".step-bar, .task, .frame, .step, .axis, .tooltip, nav"))
  .filter((each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim())
    || each.matches("input[type=search]"))
  .map((each) => {
    const [red, green, blue] = getComputedStyle(each).color.match(/\\d+/g).map(Number);
    return [each.textContent, each.getBoundingClientRect().right, (red + 2 * green + blue) / 4];
  })"""


def assert_fits_and_reads(page, theme):
    width = PHONE["viewport"]["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    texts = page.evaluate(TEXTS)
    assert texts
    assert [text for text, right, _ in texts if right > width] == []
    assert [text for text, _, light in texts if (light > 128) != (theme == "dark")] == []
    paper = page.evaluate(
        "getComputedStyle(document.body ?? document.documentElement).backgroundColor"
    )
    assert (paper == "rgb(20, 24, 29)") == (theme == "dark")


def tab_to(page, selector):
    for _ in range(200):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count() > 0:
            return
    pytest.fail(f"the Tab key does not reach {selector}")


def focused(page):
    return page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent")


@pytest.fixture(scope="session")
def chromium():
    with need_module("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=need("chromium"), args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium):
    """Opens a file. The test fails if the page logs, throws, opens a dialog or makes a request."""
    contexts = []
    complaints = []

    def open_file(path, fragment="", **options):
        def note_request(request):
            if request.url != path.as_uri() and not request.url.startswith("data:"):
                complaints.append(f"request for {request.url}")

        def note_dialog(dialog):
            complaints.append(f"dialog: {dialog.message}")
            dialog.dismiss()

        options.setdefault("viewport", {"width": 1200, "height": 800})
        contexts.append(chromium.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("console", lambda message: complaints.append(f"console: {message.text}"))
        page.on("pageerror", lambda error: complaints.append(f"exception: {error}"))
        page.on("dialog", note_dialog)
        page.on("request", note_request)
        page.goto(path.as_uri() + (fragment and f"#{fragment}"))
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert complaints == []
