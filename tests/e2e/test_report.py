"""`perfkit render report` in a real browser."""

import json
import shutil

import pytest
from browser import BOTH_THEMES, PHONE, assert_fits_and_reads, focused, tab_to
from cxx_project import FILES, configure, write
from harness import SOURCE, Perfkit, need
from made_profile import MadeProfile

pytest_plugins = ["browser", "rust_workspace", "weather"]

RECORDING = SOURCE / "examples/demo/recording.mm_profdata.xz"


def report_of(folder, recording, *flags):
    Perfkit(folder)("render", "report", recording, *flags, "-o", "report.html")
    return folder / "report.html"


@pytest.fixture(scope="module")
def rust(recorded_workspace, tmp_path_factory):
    return report_of(tmp_path_factory.mktemp("rust"), recorded_workspace)


@pytest.fixture(scope="module")
def cxx(weather, tmp_path_factory):
    return report_of(tmp_path_factory.mktemp("cxx"), weather)


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """Recordings of a C project before and after one file gained a heavy header."""
    folder = tmp_path_factory.mktemp("edited")
    heavy = "".join(f"int Heavy{n}(int x) {{ return x * {n}; }}\n" for n in range(20_000))
    grown = {"heavy.h": heavy, "b/util.c": '#include "../heavy.h"\n' + FILES["b/util.c"]}
    for side, files in [("base", FILES), ("change", FILES | grown)]:
        for compiler in ["clang-22", "gcc"]:
            source = write(folder / f"source of {side} by {compiler}", files)
            _, build, _ = configure("make", source, compiler)
            Perfkit(folder)("record", "-o", f"{side}-{compiler}", "--", *build, "CFLAGS=-I.")
    return folder


def names(page, section):
    cells = page.locator(f"#{section} tbody td:first-child").all_inner_texts()
    return [cell.partition("\n")[0] for cell in cells]


def bar(page, name):
    return page.locator("#lanes").get_by_label(name, exact=True)


def crate_frames(page):
    rows = page.locator('#frames .frame:has(rect[y="18"])')
    return rows.evaluate_all("all => all.map(frame => frame.ariaLabel)")


def test_the_first_screen_has_the_answer_of_explain(perfkit, open_page, weather, cxx):
    explanation = perfkit.json("explain", weather)
    page = open_page(cxx)
    figures = page.locator("#headlines .value").all_text_contents()
    assert figures[:2] == [f"{explanation[key] / 1e9:.2f} s" for key in ("wall_time", "cpu_time")]
    items = page.locator("#findings li").all()
    for item, finding in zip(items, explanation["findings"], strict=True):
        assert item.locator("b").text_content() == finding["subject"]
        assert item.locator(".location").text_content() == finding["location"]
        width = item.locator(".meter .cpu").evaluate("fill => parseFloat(fill.style.width)")
        assert width == pytest.approx(
            100 * finding["cpu_saving"] / explanation["cpu_time"], abs=0.1
        )
    third = items[2].bounding_box()
    assert third["y"] + third["height"] < 800
    assert "`" not in page.inner_text("#findings")
    assert page.locator("#findings code", has_text="extern template").count() > 0

    assert page.locator(".step-bar").count() == len(explanation["steps"])
    assert page.locator(".step-bar.critical").count() == len(explanation["critical_path"])


def test_a_finding_leads_to_its_steps_and_its_rows(open_page, cxx):
    page = open_page(cxx)
    page.get_by_label("Evidence for #include <regex> in station.h").click()
    assert 0 < page.locator("#evidence").bounding_box()["y"] < 200
    assert page.locator('.step-bar[data-relation="touched"]').count() == 6
    assert bar(page, "odds.h").get_attribute("data-relation") == "faded"
    page.locator("#evidence a", has_text="/regex").click()
    assert page.inner_text("#tabs [aria-current=true]") == "Headers"
    assert names(page, "rows") == ["/usr/include/c++/12/regex"]


def test_a_step_tells_what_it_waited_for_and_what_it_held_up(open_page, cxx):
    page = open_page(cxx)
    bar(page, "odds.h").click()
    assert page.locator("#step .awaited a").all_inner_texts() == ["simulate"]
    assert "forecast.cc" in page.locator("#step .waiting a").all_inner_texts()
    assert "on the critical path" in page.inner_text("#step dl")
    page.locator("#step a", has_text="forecast.cc").click()
    assert "The last that it needed was odds.h" in page.inner_text("#step")
    assert bar(page, "odds.h").get_attribute("data-relation") == "awaited"


@pytest.mark.parametrize(
    "place",
    [
        '#lanes [aria-label="slow 0.1.0"]',
        "#runs tr:has-text('slow') td >> nth=1",
        '#frames [aria-label="slow"]',
    ],
)
def test_a_crate_narrows_every_view_from_wherever_it_appears(open_page, rust, place):
    page = open_page(rust)
    whole = names(page, "rows")
    assert "generics::widely_used" in whole
    page.locator(place).click()
    assert page.inner_text("#rows h2").endswith(" in slow 0.1.0")
    assert names(page, "rows")[0] == "slow::maths::planted"
    assert "generics::widely_used" not in page.inner_text("#rows")
    assert crate_frames(page) == ["slow"]
    assert page.inner_text("#runs .selected").startswith("slow 0.1.0")
    page.go_back()
    assert names(page, "rows") == whole
    assert page.locator("#selection").is_hidden()


def test_a_crates_rows_are_those_of_summarize(perfkit, open_page, recorded_workspace, rust):
    for by, crate, label in [("item", "app", "app 0.1.0 (bin)"), ("label", "slow", "slow 0.1.0")]:
        rows = perfkit.json("summarize", recorded_workspace, "--by", by, "--crate", crate)
        page = open_page(rust, fragment=f"by={by}&run={label}")
        shown = page.locator("#rows tbody tr").evaluate_all(
            "all => all.map(({row}) => [row.name, row.cost])"
        )
        expected = {row.get("name") or row["label"]: row["cpu_time"] for row in rows["query_data"]}
        assert shown
        assert dict(shown).items() <= expected.items()


def test_an_address_opens_the_same_view(open_page, rust):
    page = open_page(rust)
    page.locator("#runs a", has_text="slow").click()
    page.locator("#tabs a", has_text="Queries").click()
    page.fill("#rows input", "mir")
    page.locator("#rows th button", has_text="Times").click()
    shared = open_page(rust, fragment=page.url.partition("#")[2])
    assert shared.inner_text("#rows") == page.inner_text("#rows")
    assert shared.input_value("#rows input") == "mir"
    assert shared.locator("#rows h2").bounding_box()["y"] < 200
    odd = open_page(rust, fragment="run=no&step=no&by=constructor&finding=9&frame=x&zoom=-1&at=]")
    assert len(names(odd, "runs")) == 3


def test_one_switch_leaves_the_users_own_code(open_page, cxx, tmp_path):
    page = open_page(cxx)
    assert any(name.startswith("/usr/") for name in names(page, "rows"))
    page.get_by_label("Only my code").check()
    assert {name for name in names(page, "rows") if "odds" not in name} == {"station.h", "series.h"}

    files = {"main.c": "int main(void) {}", "vendor/other.c": "int Other(void) { return 1; }"}
    write(tmp_path, files | {"Makefile": "all: main.o vendor/other.o"})
    Perfkit(tmp_path)("record", "-o", "rec", "--", need("make"), f"CC={need('clang-22')}")
    page = open_page(report_of(tmp_path, "rec"))
    assert len(crate_frames(page)) == 2
    page.get_by_label("Only my code").check()
    assert names(page, "runs") == crate_frames(page) == ["main.c"]
    assert bar(page, "vendor/other.c").get_attribute("data-relation") == "faded"


def test_with_a_base_the_top_has_the_verdict_and_a_change_opens_to_its_cause(open_page, edited):
    page = open_page(report_of(edited, "change-clang-22", "--base", "base-clang-22"))
    assert page.inner_text("#verdict h2") == "Slower than the base"
    assert page.locator(".headings").first.inner_text().split("\n")[1:] == [
        "Base",
        "Now",
        "Difference",
    ]
    page.locator("#verdict a", has_text="b/util.c").click()
    change = page.evaluate("data.changes.parts[0]")
    grown = round(100 * (change["after"] / change["before"] - 1))
    assert f"(+{grown}%)" in page.inner_text("[data-open][open] summary")
    page.locator("[data-open][open] a", has_text="heavy.h").click()
    assert (page.inner_text("#selection span"), names(page, "rows")) == ("b/util.c", ["heavy.h"])
    page.locator("summary", has_text="heavy.h").click()
    assert page.locator("[data-open][open] li a").all_inner_texts() == ["b/util.c"]


def test_builds_without_profiles_have_a_report_and_compare(open_page, edited):
    page = open_page(report_of(edited, "base-gcc", "--base", "change-gcc"))
    assert page.inner_text("#verdict h2") == "Faster than the base"
    assert page.locator("#rows, #flame").count() == 0
    page.locator("#runs a", has_text="main.c").click()
    assert page.inner_text("#step h3") == "main.c"


def test_a_base_that_lacks_crates_gets_no_verdict(open_page, recorded_workspace, tmp_path):
    page = open_page(
        report_of(tmp_path, recorded_workspace / "generics@0.1.0", "--base", recorded_workspace)
    )
    assert "cannot be compared" in page.inner_text("#verdict h2")
    assert "lacks" in page.inner_text("#warnings")


def test_of_several_recordings_it_shows_the_latest(perfkit, open_page, edited, tmp_path):
    for side in ["base", "change"]:
        shutil.copytree(edited / f"{side}-clang-22", tmp_path / "both" / side)
    page = open_page(report_of(tmp_path, "both"))
    latest = perfkit.json("explain", edited / "change-clang-22")
    assert page.evaluate("[data.cost, data.runCount]") == [latest["cpu_time"], 4]
    assert "the latest of 2" in page.text_content("#warnings")


def test_the_keyboard_alone_reaches_bars_frames_and_searches(open_page, rust):
    page = open_page(rust)
    tab_to(page, ".step-bar")
    first = focused(page)
    page.keyboard.press("ArrowRight")
    assert focused(page) != first
    assert page.inner_text("body > .tooltip b") == focused(page)
    page.keyboard.press("Enter")
    assert page.inner_text("#step h3") == focused(page)
    page.keyboard.press("Escape")
    assert page.locator("#step").is_hidden()

    page.keyboard.press("/")
    page.keyboard.type("PLANTED ")
    assert names(page, "rows")[0] == "slow::maths::planted"
    page.keyboard.press("Escape")
    page.locator("#tabs a", has_text="Queries").press("Enter")
    page.locator("#rows th button", has_text="Times").press("Enter")
    assert focused(page) == "Times"
    page.locator("#rows button", has_text="Show more").press("Enter")
    assert page.locator("#rows tbody tr:nth-child(16):focus").count() == 1

    tab_to(page, ".frame")
    page.keyboard.press("ArrowDown")
    crate = focused(page)
    page.keyboard.press("Enter")
    assert [focused(page)] == crate_frames(page) == [crate]


@BOTH_THEMES
def test_it_fits_a_phone_and_reads_in_both_themes(open_page, rust, cxx, edited, theme):
    compared = report_of(edited, "change-clang-22", "--base", "base-clang-22")
    for path, fragment in [
        (rust, "finding=1&step=slow 0.1.0&run=slow 0.1.0"),
        (cxx, "by=template"),
        (compared, "open=parts b/util.c"),
    ]:
        page = open_page(path, fragment=fragment, color_scheme=theme, **PHONE)
        assert_fits_and_reads(page, theme)
        page.locator("nav a", has_text="Code").tap()
        menu = page.locator("#bar").bounding_box()
        assert page.locator("#rows h2").bounding_box()["y"] >= menu["y"] + menu["height"]
        assert page.inner_text("#rows tbody td:nth-child(2)").endswith("s")


def test_a_tap_shows_a_cost_or_a_meaning(open_page, rust):
    page = open_page(rust, **PHONE)
    page.locator("#headlines .term", has_text="Critical path").tap()
    assert "longest chain" in page.inner_text("body > .tooltip")
    bar(page, "slow 0.1.0").tap()
    assert "% of the build" in page.inner_text("#step")
    page.locator('#frames .frame:has(rect[y="36"]):has(text)').first.tap()
    assert "Total" in page.inner_text("#zoomed")


def saved_build(perfkit, labels, crates):
    summary = perfkit.json("summarize", RECORDING)
    row, crate = summary["query_data"][0], summary["crates"][0]
    summary["query_data"] = [
        row | {"label": label, "cpu_time": 10**6 - rank, "invocation_count": 1 + rank % 7}
        for rank, label in enumerate(labels)
    ]
    summary["crates"] = [
        crate | {"label": name, "name": name, "start_time": (1 + n) * 10**8}
        for n, name in enumerate(crates)
    ]
    (perfkit.folder / "build.json").write_text(json.dumps(summary))
    return "build.json"


def test_tables_search_for_text_sort_by_value_and_say_what_they_lack(perfkit, open_page, tmp_path):
    labels = ["main [libc 0.2.186 (build script)]", "operator|", *(f"row {n}" for n in range(6000))]
    page = open_page(report_of(tmp_path, saved_build(perfkit, labels, ["demo"])))
    for query, found in [
        ("[libc 0.2.186 (build script)] ", labels[:1]),
        ("operator|", labels[1:2]),
        ("^row 12$", ["row 12"]),
        ("row 5999", []),
    ]:
        page.fill("#rows input", query)
        assert names(page, "rows") == found
    assert "1,002 smaller rows" in page.inner_text("#rows .count")
    page.fill("#rows input", "")
    for _ in range(2):
        page.locator("#rows th button", has_text="Share").click()
    assert names(page, "rows")[:2] == ["row 4997", "row 4996"]
    page.locator("#rows th button", has_text="Times").click()
    assert all(name.startswith("row ") for name in names(page, "rows"))
    footer = page.locator("#rows tfoot td:first-child").all_inner_texts()
    assert footer[:2] == ["4,985 more rows", "1,002 smaller rows"]


def test_users_text_stays_text_and_the_file_stays_under_10_mb(perfkit, open_page, tmp_path):
    hostile = '</script><img src=x onerror="alert(1)">{{data}}'
    texts = [f"{hostile}{n}{'<' * 300}" for n in range(6000)]
    path = report_of(tmp_path, saved_build(perfkit, texts, texts[:3000]), "--title", hostile)
    assert 3_000_000 < path.stat().st_size < 10_000_000
    page = open_page(path)
    assert page.title() == page.text_content("h1") == hostile
    page.locator("#runs a").first.click()
    assert page.inner_text("#step h3").startswith(hostile)
    assert "shortest are left out" in page.text_content("#timeline-note")
    assert page.locator("#flame").count() == 0


def test_a_thousand_steps_are_drawn_once_and_only_marked_after(open_page, tmp_path):
    objects = [f"{n}.o" for n in range(1000)]
    edges = "".join(f"build {name}: cc {name[:-1]}c\n" for name in objects)
    runs = [(n // 8 * 100, n // 8 * 100 + 100, name) for n, name in enumerate(objects)]
    log = "".join(f"{a}\t{b}\t0\t{name}\t{name}\n" for a, b, name in [*runs, (12500, 13000, "app")])
    rules = "rule cc\n command = cc -c $in -o $out\nrule link\n command = cc $in -o $out\n"
    manifest = f"{rules}{edges}build app: link {' '.join(objects)}\n"
    write(tmp_path, {"build.ninja": manifest, ".ninja_log": f"# ninja log v7\n{log}"})
    page = open_page(report_of(tmp_path, "."))
    link = bar(page, "app").element_handle()
    link.click()
    assert page.locator('[data-relation="awaited"]').count() == 1000
    narrow = link.bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").click()
    assert link.bounding_box()["width"] == pytest.approx(2 * narrow, abs=1)
    assert page.locator("main *").count() < 3000


@pytest.mark.parametrize("others", [0, 1])
def test_a_limit_that_only_naming_items_reaches_shows(perfkit, tmp_path, others):
    (tmp_path / "set").mkdir()
    for number in range(2):
        made = MadeProfile(f'{{"start_time":1,"process_id":2,"cmd":"rustc {number}.rs "}}')
        item = "demo::" + "f" * (10 if number < others else 1000)
        made.event(made.string("Query"), made.string(made.string("typeck"), "\x1e" + item), 0, 0, 9)
        made.write(tmp_path / f"set/{number}.mm_profdata")
    limit = ["--limit", "string_bytes=500"]
    assert perfkit("summarize", "set", *limit).stderr == ""
    result = perfkit("render", "report", "set", "-o", "r.html", *limit, status=0 if others else 1)
    assert "string_bytes" in result.stderr
    if others:
        assert "string_bytes" in (tmp_path / "r.html").read_text()
