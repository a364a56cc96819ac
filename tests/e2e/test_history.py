"""`perfkit history` on a real repository, in a folder and on MinIO."""

import csv
import io
import json
import random
import re
import shutil
import subprocess
import time

import pytest
from bindings import pk
from browser import BOTH_THEMES, PHONE, assert_fits_and_reads, tab_to
from harness import BUILD, COMMAND, SOURCE, Perfkit, need_module, run
from history_support import COMMITS, CREEP_START, STEP, bencher, commit_to, git
from minio_server import bucket, minio  # noqa: F401

pytest_plugins = ["browser", "history_support"]


def instructions(shown):
    return next(series for series in shown["series"] if series["measure"] == "Ir")


def clone(project, folder, *flags):
    git(folder, "clone", "-q", *flags, project.folder.as_uri(), "clone")
    return Perfkit(folder / "clone")


@pytest.fixture
def own_store(project_store, tmp_path):
    return shutil.copytree(project_store, tmp_path / "store")


@pytest.fixture(params=["folder", "minio"])
def any_store(request, tmp_path):
    """An empty one, and the variables that reach it."""
    if request.param == "folder":
        return tmp_path / "store", {}
    made = request.getfixturevalue("bucket")
    return f"{made.url}/a team", made.env


def test_show_names_the_step_and_the_drift_and_check_the_function(project, any_store, tmp_path):
    store, env = any_store
    project.add(store, project.main, env=env)
    perfkit = clone(project, tmp_path, "--branch", "feature")
    series = instructions(perfkit.json("history", "show", store, env=env))
    assert [point["commit"] for point in series["points"]] == project.main
    counted = perfkit.json("valgrind", "report", project.run_of(project.main[-1]))
    assert series["points"][-1]["value"] == counted["totals"]["Ir"]
    step, drift = series["changes"]
    assert (step["kind"], step["commit"], step["one_commit"]) == ("step", project.main[STEP], True)
    assert (step["percent"], step["causes"][0]["name"]) == (pytest.approx(3, abs=0.1), "parse")
    assert (drift["kind"], drift["commit"]) == ("drift", project.main[CREEP_START])
    assert (drift["percent"], drift["causes"][0]["name"]) == (
        pytest.approx(10.5, abs=0.3),
        "layout",
    )

    # main's tip is slower still, so a comparison with that would pass.
    slower = project.run_of(project.feature[1])
    comment = perfkit(
        "history", "check", store, slower, "--format=markdown", env=env, status=3
    ).stdout
    assert f"{project.main[15][:10]}, the merge base with main" in comment
    assert comment.index("Tripped") < comment.index("+4.7") < comment.index("paint")
    same = perfkit.json("history", "check", store, project.run_of(project.feature[0]), env=env)
    assert same["verdict"] == "passed"


def test_the_text_lists_changes_largest_first(perfkit, project, project_store):
    lines = perfkit("history", "show", project_store).stdout.splitlines()
    drift, step = (line for line in lines if line.startswith("(whole run)"))
    assert f"{project.main[CREEP_START - 1][:10]}..{project.main[-1][:10]}" in drift
    assert step.split()[-2:] == [project.main[STEP][:10], "parse"]


def test_a_gap_gives_a_range_and_the_nearest_ancestor(project, tmp_path):
    project.add(tmp_path / "store", project.main[1:20:3])
    perfkit = clone(project, tmp_path, "--branch", "feature")
    step = instructions(perfkit.json("history", "show", "../store"))["changes"][0]
    assert (step["base_commit"], step["last_commit"]) == (project.main[10], project.main[13])
    assert not step["one_commit"]
    checked = perfkit.json("history", "check", "../store", project.run_of(project.feature[0]))
    assert checked["bases"][0]["commit"] == project.main[13]
    assert "2 commits before the merge base" in checked["bases"][0]["reason"]


def test_a_shallow_clone_finds_its_base_or_says_how_to(project, own_store, tmp_path):
    project.add(own_store, project.feature[:1])  # The branch's own results are no baseline.
    perfkit = clone(project, tmp_path, "--branch", "feature", "--depth=1")
    check = ["history", "check", own_store, project.run_of(project.feature[1])]
    assert "git fetch --deepen" in perfkit(*check, status=1).stderr
    named = perfkit.json(*check, "--base", project.main[15][:8], status=3)
    git(perfkit.folder, "fetch", "-q", "--deepen=1")
    for checked in (named, perfkit.json(*check, "--base", "origin/main", status=3)):
        assert checked["bases"][0]["commit"] == project.main[15]


def test_the_workflow_of_the_guide(project, own_store, tmp_path):
    """GitHub checks out a merge of the pull request into its base, with no branch."""
    work = clone(project, tmp_path).folder
    git(work, "checkout", "-qb", "merge", project.main[17])
    git(work, "merge", "-qm", "merge", "origin/feature")
    git(tmp_path, "clone", "-q", "--depth=1", work.as_uri(), "runner")
    runner = tmp_path / "runner"
    git(runner, "checkout", "-q", "--detach")
    shutil.copytree(project.run_of(project.feature[1]), runner / "counts")
    add, check = re.findall(
        r"run: (perfkit history .*)", (SOURCE / "docs/harnesses.md").read_text()
    )
    env = {
        "PATH": f"{COMMAND.parent}:/usr/bin:/bin",
        "STORE": own_store,
        "GITHUB_STEP_SUMMARY": tmp_path / "summary",
    }
    run("bash", "-c", check, cwd=runner, env=env | {"GITHUB_BASE_REF": "main"}, status=3)
    assert project.main[17][:10] in (tmp_path / "summary").read_text()
    assert (
        " on next:"
        in run("bash", "-c", add, cwd=runner, env=env | {"GITHUB_REF_NAME": "next"}).stdout
    )


def test_a_missing_baseline_is_an_error_that_says_what_there_is(project, project_store):
    perfkit, counts = Perfkit(project.folder), project.run_of(project.main[0])
    assert "holds no history" in perfkit("history", "check", "absent", counts, status=1).stderr
    refused = perfkit(
        "history", "check", project_store, counts, "--machine", "arm", status=1
    ).stderr
    assert "no baseline" in refused
    assert "with 'valgrind-" in refused
    assert (
        "'mian'"
        in perfkit("history", "check", project_store, counts, "--base", "mian", status=1).stderr
    )


def test_other_counting_is_refused(perfkit, project, project_store):
    program = project.run_of(project.main[-1]).parent / "app"
    perfkit("valgrind", "run", "-o", "run", "--skip-child", "*/none", "--", program)
    assert "what was counted" in perfkit("history", "check", project_store, "run", status=1).stderr


@pytest.mark.parametrize("folder", ["runs", "details"])
def test_a_damaged_object_is_named_and_stops_the_gate(perfkit, project, own_store, folder):
    run_id = next(own_store.rglob(f"*={project.main[-1]}=*")).name.split("=")[1]
    victim = next((own_store / "history/v1" / folder).rglob(f"*{run_id}*"))
    victim.write_bytes(victim.read_bytes()[:-20])
    refused = perfkit("history", "check", own_store, project.run_of(project.main[-1]), status=1)
    assert victim.name in refused.stderr
    assert victim.name in perfkit("history", "show", own_store).stderr


def test_pruning_keeps_the_figures_and_the_causes(perfkit, project, own_store):
    before = instructions(perfkit.json("history", "show", own_store))
    prune = ["history", "prune", own_store, "--keep", "3"]
    planned = perfkit.json(*prune, "--dry-run")
    assert perfkit.json(*prune) == planned | {"dry_run": False}
    assert len(planned["removed"]) == COMMITS - 3 - 3
    assert instructions(perfkit.json("history", "show", own_store)) == before
    kept = perfkit.json("history", "diff", own_store, project.main[STEP - 1][:9], project.main[-1])
    assert [cause["name"] for cause in instructions(kept)["causes"]][:2] == ["layout", "parse"]
    gone = perfkit.json("history", "diff", own_store, project.main[0], project.main[-1])
    assert instructions(gone)["trend"] == "worse"
    assert [each["code"] for each in gone["diagnostics"]] == ["pruned_detail"]


def test_every_export_has_the_same_figures(perfkit, project_store, tmp_path):
    show = ["history", "show", project_store]
    points = [
        (series["measure"], point["commit"], point["value"])
        for series in perfkit.json(*show)["series"]
        for point in series["points"]
    ]
    rows = csv.DictReader(perfkit(*show, "--format=csv").stdout.splitlines())
    assert [(row["measure"], row["commit"], float(row["value"])) for row in rows] == points
    arrow = perfkit(*show, "--format=arrow", text=False).stdout
    table = need_module("pyarrow.ipc").open_file(arrow).read_all()
    table.validate(full=True)
    for rows in (table.to_pylist(), need_module("polars").read_ipc(arrow).to_dicts()):
        assert [(row["measure"], row["commit"], row["value"]) for row in rows] == points
    latest = json.loads(perfkit(*show, "--format=bencher").stdout)["(whole run)"]
    assert latest == {measure: {"value": value} for measure, _, value in points}


def test_writers_at_once_lose_nothing_even_if_killed(perfkit, project, any_store):
    store, env = any_store
    chance, finished = random.Random(1), set()
    for wave in range(6):
        writers = {
            name: subprocess.Popen(
                [
                    COMMAND,
                    "history",
                    "add",
                    store,
                    project.run_of(project.main[0]),
                    "--commit",
                    name,
                ],
                cwd=perfkit.folder,
                env={key: str(value) for key, value in env.items()},
                stdout=subprocess.DEVNULL,
            )
            for name in (f"w{wave}-{number}" for number in range(8))
        }
        for victim in list(writers.values())[:3]:
            time.sleep(chance.uniform(0, 0.06))
            victim.kill()
        finished |= {name for name, writer in writers.items() if writer.wait() == 0}
    shown = perfkit.json("history", "show", store, env=env)
    stored = [point["commit"] for point in instructions(shown)["points"]]
    assert len(finished) >= 6 * 5
    assert finished <= set(stored)
    assert shown["diagnostics"] == []
    for commit in set(stored) - finished:
        assert (
            perfkit.json("history", "diff", store, commit, min(finished), env=env)["diagnostics"]
            == []
        )


def test_python_and_cpp_give_what_the_command_does(perfkit, project, project_store, tmp_path):
    history, slower = pk.History(project_store), project.run_of(project.feature[1])
    assert history.show().to_dict() == perfkit.json("history", "show", project_store)
    checked = history.check(slower, repository=project.folder, commit="feature", fail_above=10)
    assert (checked.verdict, next(iter(checked.table("causes")))["cause"]) == ("passed", "paint")
    page, arrow = io.BytesIO(), io.BytesIO()
    history.write_page(page)
    assert (
        page.getvalue() == perfkit("render", "history", project_store, "-o", "-", text=False).stdout
    )
    history.export(arrow, measures=["ir"], last=2)
    assert need_module("polars").read_ipc(arrow.getvalue()).height == 2
    assert len(history.prune(keep=0, dry_run=True).rows) == COMMITS - 4
    assert history.diff(project.main[0], project.main[1]).verdict is None
    assert (
        pk.History(tmp_path / "new")
        .add(slower, repository=project.folder, time=5)
        .to_dict()["time"]
        == 5
    )

    branch = clone(project, tmp_path, "--branch", "feature").folder
    printed = run(
        BUILD / "examples/cpp/history", project_store, slower, cwd=branch, status=3
    ).stdout
    assert printed == "(whole run) got worse in paint\n"


def test_a_detached_head_is_on_the_branch_that_has_it(perfkit, tmp_path):
    results = bencher(tmp_path, {"a": 1})
    assert "--commit" in perfkit("history", "add", "store", results, status=1).stderr
    git(tmp_path, "init", "-qb", "trunk")
    first = commit_to(tmp_path, "first")
    commit_to(tmp_path, "second")
    git(tmp_path, "checkout", "-q", first)
    added = perfkit.json("history", "add", "store", results)
    assert (added["commit"], added["branch"], added["time"]) == (first, "trunk", 1_700_000_000)


def test_results_of_uncommitted_edits_are_not_silently_the_commits(perfkit, tmp_path):
    git(tmp_path, "init", "-qb", "main")
    commit_to(tmp_path, "first", app="")
    add = ["history", "add", "store", bencher(tmp_path, {"a": 1})]
    assert perfkit.json(*add)["diagnostics"] == []
    (tmp_path / "app.c").write_text("int edited;")
    assert [each["code"] for each in perfkit.json(*add)["diagnostics"]] == ["uncommitted_edits"]
    assert perfkit.json(*add, "--commit", "HEAD")["diagnostics"] == []


@pytest.fixture(scope="module")
def page_file(project_store):
    Perfkit(project_store.parent)("render", "history", project_store, "-o", "history.html")
    return project_store.parent / "history.html"


def test_a_change_on_the_page_opens_to_its_functions(open_page, page_file, project):
    page = open_page(page_file)
    assert page.locator(".card").count() == 1
    assert ["drift" in text for text in page.locator(".finding").all_inner_texts()] == [True, False]
    page.locator(".finding").nth(1).click()
    opened = page.locator("#cards details[open]")
    assert project.main[STEP][:10] in opened.inner_text()
    assert opened.locator("td").first.inner_text().split() == ["parse", "app.c"]
    shared = open_page(page_file, page.url.partition("#")[2])
    assert "parse" in shared.locator("#cards details[open]").inner_text()
    page.locator(".mark").nth(1).click()
    assert "layout" in opened.inner_text()
    page.go_back()
    opened.get_by_text("parse").wait_for()
    page.locator("#all input").check()
    page.locator("input[type=search]").fill("D1m")
    assert page.locator(".card").count() == 2


def test_the_keyboard_reads_a_chart(open_page, page_file, project):
    page = open_page(page_file)
    tab_to(page, ".plot")
    page.keyboard.press("ArrowLeft")
    assert project.main[-2][:10] in page.locator(".tooltip").inner_text()
    tab_to(page, ".mark")
    page.keyboard.press("Enter")
    assert page.locator("#cards details[open]").count() == 1
    assert page.locator(".mark:focus").count() == 1


@BOTH_THEMES
def test_the_page_fits_a_phone(open_page, page_file, theme):
    page = open_page(page_file, color_scheme=theme, **PHONE)
    page.locator(".finding").first.tap()
    assert_fits_and_reads(page, theme)


def test_names_stay_text(perfkit, open_page, tmp_path):
    name = '=</script><img src=x onerror="alert(1)">|*a*'
    for number in range(8):
        results = bencher(tmp_path, {name: 100 if number < 4 else 150})
        perfkit("history", "add", "store", results, "--commit", f"<i>/={number}", "--branch", name)
    perfkit("render", "history", "store", "-o", "page.html", "--title", name)
    page = open_page(tmp_path / "page.html")
    assert name in page.locator(".finding").inner_text()
    assert "<i>/=4" in page.locator(".finding").inner_text()
    assert "<img" not in perfkit("history", "show", "store", "--format=markdown").stdout.replace(
        "\\<", ""
    )
