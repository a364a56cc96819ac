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

    def open_file(path, **options):
        def note_request(request):
            if request.url != path.as_uri() and not request.url.startswith("data:"):
                complaints.append(f"request for {request.url}")

        def note_dialog(dialog):
            complaints.append(f"dialog: {dialog.message}")
            dialog.dismiss()

        viewport = {"width": 1200, "height": 800}
        contexts.append(chromium.new_context(viewport=viewport, offline=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("console", lambda message: complaints.append(f"console: {message.text}"))
        page.on("pageerror", lambda error: complaints.append(f"exception: {error}"))
        page.on("dialog", note_dialog)
        page.on("request", note_request)
        page.goto(path.as_uri())
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert complaints == []
