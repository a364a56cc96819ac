"""`perfkit render report` in a real browser."""

import json

import pytest
from harness import SOURCE
from made_profile import MadeProfile

pytest_plugins = ["browser", "rust_workspace"]

RECORDING = SOURCE / "examples/demo/recording.mm_profdata.xz"


def first_cells(page, section):
    return page.locator(f"#{section} tbody td:first-child").all_text_contents()


def test_report_of_a_build(perfkit, open_page, recorded_workspace, tmp_path):
    perfkit("render", "report", recorded_workspace, "-o", "report.html")
    page = open_page(tmp_path / "report.html")
    subjects = page.locator("#findings li b").all_text_contents()
    assert "slow::maths::planted" in subjects
    assert "slow/src/lib.rs:1: " in page.locator("#findings").inner_text()
    assert page.locator("#nothing-found").is_hidden()
    assert page.locator("#items-hint").is_hidden()

    assert page.locator("#lanes .run").count() == 3
    page.locator("#lanes .run", has_text="slow").hover()
    assert "Front end" in page.locator("body > .tooltip").inner_text()

    assert first_cells(page, "crates")[0] == "slow 0.1.0"
    page.locator("#crates th button", has_text="Crate").click()
    assert first_cells(page, "crates") == ["app 0.1.0 (bin)", "generics 0.1.0", "slow 0.1.0"]
    page.locator("#items th button", has_text="Instances").click()
    assert first_cells(page, "items")[0] == "generics::widely_used"
    page.locator("#queries input").fill("^typeck(_root)?$")
    assert [label[:6] for label in first_cells(page, "queries")] == ["typeck"]
    assert "object_file" in first_cells(page, "artifacts")
    assert "slow" in page.frame_locator("#flame iframe").locator("svg").first.text_content()


def test_report_with_a_base_leads_with_what_grew(perfkit, open_page, recorded_workspace, tmp_path):
    base = recorded_workspace / "generics@0.1.0"
    perfkit("render", "report", recorded_workspace, "--base", base, "-o", "report.html")
    page = open_page(tmp_path / "report.html")
    assert page.locator("#findings li").first.inner_text().startswith("slow 0.1.0 is new")
    assert "slow::maths::planted" in first_cells(page, "changes")


def test_users_text_stays_text_and_300_crates_stay_small(perfkit, open_page, tmp_path):
    hostile = '</script><img src=x onerror="alert(1)">{{data}}'
    summary = perfkit.json("summarize", RECORDING)
    row, crate = summary["query_data"][0], summary["crates"][0]
    summary["query_data"] = [row | {"label": f"{hostile}{i}{'x' * 900}"} for i in range(5000)]
    summary["crates"] = [
        crate | {"label": f"{hostile}{i}", "start_time": i * 10**8} for i in range(300)
    ]
    (tmp_path / "build.json").write_text(json.dumps(summary))
    perfkit("render", "report", "build.json", "--title", hostile, "-o", "report.html")

    assert (tmp_path / "report.html").stat().st_size < 2_000_000
    page = open_page(tmp_path / "report.html")
    assert page.title() == page.locator("h1").text_content() == hostile
    assert page.locator("#lanes .run").count() == 300
    assert len(first_cells(page, "crates")) == 15
    page.locator("#crates button", has_text="Show more").click()
    assert all(label.startswith(hostile) for label in first_cells(page, "crates"))
    assert len(first_cells(page, "crates")) == 215
    assert page.locator("#items-hint").is_visible()
    assert page.locator("#flame, #items").count() == 0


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
