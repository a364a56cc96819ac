"""The flame graph and the codegen schedule, in Chromium."""

import html
import re
from itertools import pairwise

import pytest
from browser import BOTH_THEMES, PHONE, assert_fits_and_reads, focused, tab_to

pytest_plugins = ["browser", "view_inputs"]

HOSTILE = '</script>]]><img src=x onerror=alert(1)>"&amp;{{data}}'
FULL_WIDTH = 1176
# Each caller's own cost, and what it spends in each callee.
CALLS = {
    "main": (100, {"parse": 300, "check": 600}),
    "parse": (100, {"parse_item": 200}),
    "parse_item": (200, {}),
    "check": (499, {HOSTILE: 100, "tiny": 1}),
    HOSTILE: (100, {}),
    "tiny": (1, {}),
}


def write_callgrind(path, calls):
    """The easiest input to spell out a tree in."""
    lines = ["events: Ir"]
    for name, (own, callees) in calls.items():
        lines += [f"fn={name}", f"1 {own}"]
        for callee, cost in callees.items():
            lines += [f"cfn={callee}", "calls=1 1", f"1 {cost}"]
    lines.append(f"totals: {sum(own for own, _ in calls.values())}\n")
    path.write_text("\n".join(lines))
    return path


@pytest.fixture
def draw(perfkit, tmp_path):
    def draw_view(view, source, *words):
        if isinstance(source, dict):
            source = write_callgrind(tmp_path / "callgrind.out", source)
        path = tmp_path / ("graph.svg" if view == "flamegraph" else "schedule.html")
        perfkit("render", view, source, "-o", path, *words)
        return path

    return draw_view


def frame(page, name):
    return page.get_by_label(name, exact=True).locator("rect")


def width(page, name):
    return float(frame(page, name).get_attribute("width"))


def tooltip(page):
    cells = page.locator(".tooltip dt, .tooltip dd").all_text_contents()
    assert page.locator(".tooltip").is_visible()
    return page.locator(".tooltip b").text_content(), dict(
        zip(cells[::2], cells[1::2], strict=True)
    )


def test_flame_graph_zooms_and_shows_details(draw, open_page):
    page = open_page(draw("flamegraph", CALLS))
    assert width(page, "parse") == pytest.approx(FULL_WIDTH * 0.3)
    frame(page, "parse").hover()
    assert tooltip(page) == ("parse", {"Total": "300 Ir (30.00%)", "Self": "100 Ir (10.00%)"})

    frame(page, "parse").click()
    assert width(page, "parse") == width(page, "main") == FULL_WIDTH
    assert width(page, "parse_item") == pytest.approx(FULL_WIDTH * 2 / 3)
    assert frame(page, "check").count() == 0
    page.click("#reset")
    assert width(page, "check") == pytest.approx(FULL_WIDTH * 0.6)

    frame(page, "check").click()
    page.keyboard.press("Escape")
    assert frame(page, "parse").is_visible()
    assert page.locator("#reset").is_hidden()


def test_flame_graph_search_counts_nested_matches_once(draw, open_page):
    page = open_page(draw("flamegraph", CALLS))
    page.keyboard.press("/")
    page.keyboard.type("PARSE")
    assert page.text_content("#matched") == "Matched: 30.00% (300 Ir)"
    assert page.locator(".matched").all_text_contents() == ["parse", "parse_item"]
    page.fill("#search", "^tiny$|item")
    assert page.text_content("#matched") == "Matched: 20.10% (201 Ir)"
    page.fill("#search", "alert(")
    assert page.text_content("#matched") == "Matched: 10.00% (100 Ir)"
    page.keyboard.press("Escape")
    assert page.locator(".matched").count() == 0
    assert page.locator("#matched").is_hidden()


def test_flame_graph_search_takes_brackets_as_text(draw, open_page):
    page = open_page(draw("flamegraph", {"main": (3, {"[libc.so.6]": 1}), "[libc.so.6]": (1, {})}))
    for query, share in [("[libc.so.6] ", "25.00% (1 Ir)"), ("[libm.so.6]", "0.00% (0 Ir)")]:
        page.fill("#search", query)
        assert page.text_content("#matched") == f"Matched: {share}"


def test_flame_graph_by_keyboard(draw, open_page):
    page = open_page(draw("flamegraph", CALLS))
    tab_to(page, ".frame")
    for key in ["ArrowDown", "ArrowDown", "ArrowLeft"]:
        page.keyboard.press(key)
    assert focused(page) == "check"
    page.keyboard.press("ArrowRight")
    assert tooltip(page)[0] == "parse"
    page.keyboard.press("Enter")
    assert (focused(page), width(page, "parse")) == ("parse", FULL_WIDTH)
    page.locator("#reset").press("Enter")
    assert page.locator(".frame:focus").count() == 1


@BOTH_THEMES
def test_flame_graph_on_a_phone(draw, open_page, tmp_path, theme):
    path = draw("flamegraph", CALLS, "--base", write_callgrind(tmp_path / "base", CALLS))
    page = open_page(path, color_scheme=theme, **PHONE)
    page.fill("#search", "item")
    frame(page, "parse").tap()
    assert page.text_content("#zoomed").startswith("parse · Total 300 Ir (30.00%)")
    assert_fits_and_reads(page, theme)


def test_flame_graph_marks_a_match_too_narrow_to_draw(draw, open_page):
    page = open_page(draw("flamegraph", {"main": (99_999, {"needle": 1}), "needle": (1, {})}))
    assert frame(page, "needle").count() == 0
    page.fill("#search", "needle")
    frame(page, "needle").click()
    assert width(page, "needle") == FULL_WIDTH


def test_flame_graph_with_frames_left_out_gives_a_lower_bound(draw, open_page):
    page = open_page(draw("flamegraph", CALLS, "--max-frames", "4"))
    page.fill("#search", "parse")
    assert page.text_content("#matched") == "Matched: at least 30.00% (300 Ir)"


def test_flame_graph_looks_the_same_without_scripts(draw, open_page):
    path = draw("flamegraph", CALLS)
    still, live = open_page(path, java_script_enabled=False), open_page(path)
    labels = still.locator("#frames text").all_text_contents()
    assert "parse_item" in labels
    assert labels == live.locator("#frames text").all_text_contents()


def test_flame_graph_works_in_srcdoc_and_keeps_text_as_text(draw, open_page, tmp_path):
    svg = draw("flamegraph", CALLS, "--title", HOSTILE).read_text()
    path = tmp_path / "report.html"
    path.write_text(f'<meta charset="utf-8"><iframe width="1000" srcdoc="{html.escape(svg)}">')
    page = open_page(path)
    inner = page.frame_locator("iframe")
    assert inner.locator("#title").text_content() == HOSTILE
    frame(inner, HOSTILE).click()
    assert inner.get_by_label(HOSTILE).text_content() == HOSTILE
    frame(inner, HOSTILE).hover()
    assert tooltip(inner)[0] == HOSTILE
    height = inner.locator("svg").get_attribute("height")
    assert page.locator("iframe").evaluate("frame => frame.style.height") == f"{height}px"


def test_differential_flame_graph_shows_changes_and_what_is_gone(draw, open_page, tmp_path):
    base = {"main": (100, {"parse": 200, "check": 900, "gone": 300})}
    base |= {name: (cost, {}) for name, cost in base["main"][1].items()}
    path = draw("flamegraph", CALLS, "--base", write_callgrind(tmp_path / "base", base))
    still, page = open_page(path, java_script_enabled=False), open_page(path)
    fills = [swatch.get_attribute("fill") for swatch in still.locator("#legend rect").all()]
    legend = dict(zip(fills, page.locator("#legend .step").all_text_contents(), strict=True))
    assert legend[frame(page, "parse").get_attribute("fill")] == "+40%"
    assert legend[frame(page, "check").get_attribute("fill")] == "\N{MINUS SIGN}15%"
    frame(page, "parse").hover()
    assert tooltip(page)[1]["Total change"] == "+100 Ir (+50.00%)"

    assert frame(page, "gone").count() == 0
    page.click("#widths")
    assert width(page, "gone") == pytest.approx(FULL_WIDTH * 0.2)


def test_a_deep_flame_graph_is_followed_by_zooming(draw, open_page):
    names = [f"f{depth}" for depth in range(200)]
    calls = {name: (0, {callee: 1}) for name, callee in pairwise(names)} | {names[-1]: (1, {})}
    page = open_page(draw("flamegraph", calls))
    assert "go deeper" in page.text_content("#hint")
    page.locator(".frame rect").last.click()
    assert frame(page, "f199").count() == 1


def test_flame_graph_of_awkward_labels(draw, open_page, corpus):
    page = open_page(draw("flamegraph", corpus / "selfprofile/odd/awkward-labels"))
    labels = page.locator("#frames text").all_text_contents()
    assert labels == ["rustc", "=cmd()", "<[u8; 4] as Foo>::f", "a\tb\nc"]


def widest_bar(page):
    return max(page.locator(".task").all(), key=lambda bar: bar.bounding_box()["width"])


def test_schedule_has_lanes_names_details_and_search(draw, open_page, optimized_build):
    page = open_page(draw("schedule", optimized_build))
    assert page.locator("#legend li").count() == 3
    assert page.locator(".axis span").first.text_content() == "0"
    lanes = page.locator(".lane > span").all_text_contents()
    assert len(set(lanes)) == len(lanes) > 2

    bar = page.locator(".task.stage-1").first
    bar.hover()
    name, facts = tooltip(page)
    assert re.fullmatch(r"demo\.\w+-cgu\.\d", name)
    assert facts["Stage"] == "Optimize (codegen_module_optimize)"
    assert page.locator(".related.stage-0").count() == 1

    page.fill("#search", "perform_lto")
    lit = page.locator(".task:not(.unmatched)")
    assert lit.count() == page.locator(".task.stage-2").count() > 0
    page.fill("#search", "codegen")
    assert page.text_content("#matched") == "Matched: 100.00% of the work"

    bars = page.locator(".task").count()
    page.check("#pack")
    assert page.locator(".lane").count() < len(lanes)
    assert page.locator(".task").count() == bars


def test_schedule_zooms_by_click_and_by_drag(draw, open_page, optimized_build):
    page = open_page(draw("schedule", optimized_build))
    track = page.locator(".track").first.bounding_box()
    whole = page.text_content(".axis")
    widest_bar(page).click()
    assert widest_bar(page).bounding_box()["width"] > 0.9 * track["width"]
    page.click("#reset")
    assert page.text_content(".axis") == whole

    track = page.locator(".track").first.bounding_box()
    page.mouse.move(track["x"] + 500, track["y"] + 5)
    page.mouse.down()
    page.mouse.move(track["x"] + 600, track["y"] + 5)
    page.mouse.up()
    assert page.locator(".axis span").first.text_content() != "0"


def test_schedule_adds_up_each_unit_and_finds_the_legends_words(draw, open_page, optimized_build):
    page = open_page(draw("schedule", optimized_build))
    assert not any("…" in label for label in page.locator(".task.stage-1").all_text_contents())
    page.fill("#search", "Generate IR")
    assert page.locator(".task:not(.unmatched)").count() == page.locator(".task.stage-0").count()
    name, total, share = page.locator("#units tbody tr").first.locator("td").all_inner_texts()[:3]
    page.locator("#units button").first.click()
    assert page.text_content("#matched") == f"Matched: {share} of the work"
    page.get_by_label(name, exact=True).first.hover()
    assert tooltip(page)[1]["All its stages"] == total


@BOTH_THEMES
def test_schedule_by_finger_and_by_keyboard(draw, open_page, optimized_build, theme):
    page = open_page(draw("schedule", optimized_build), color_scheme=theme, **PHONE)
    widest_bar(page).tap()
    assert "Length" in page.inner_text("#zoomed")
    assert_fits_and_reads(page, theme)
    page.keyboard.press("Escape")
    tab_to(page, ".task")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    assert page.locator(".task:focus").bounding_box()["width"] > 250


def test_schedule_draws_the_base_on_the_same_forced_scale(draw, open_page, optimized_build):
    words = ["--base", optimized_build, "--force-width", "1000000"]
    page = open_page(draw("schedule", optimized_build, *words))
    assert page.locator("main h2").all_text_contents() == ["Change: demo", "Base: demo"]
    assert page.locator(".axis span:last-child").all_text_contents() == ["1000 s"] * 2


def test_schedule_keeps_text_as_text(draw, open_page, optimized_build, tmp_path):
    renamed = tmp_path / "renamed"
    renamed.write_bytes(optimized_build.read_bytes().replace(b"-cgu.", b"<i>&'"))
    page = open_page(draw("schedule", renamed, "--title", HOSTILE))
    assert page.title() == page.text_content("h1") == HOSTILE
    page.locator(".task.stage-1").first.hover()
    assert "<i>&'" in tooltip(page)[0]
    assert page.locator("main i, .tooltip i").count() == 0
