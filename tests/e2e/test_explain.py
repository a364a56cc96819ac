"""`perfkit explain`, and blame that reaches the source, on real builds."""

import json
import shutil

import pytest
from harness import SOURCE, Perfkit, need, run
from rust_workspace import CARGO, RETRY_UNFLUSHED, write_package

pytest_plugins = ["rust_workspace"]
pytestmark = RETRY_UNFLUSHED

SCRIPT = "primes 0.1.0 (build script run)"


def codes(result):
    return [each["code"] for each in result["diagnostics"] if each["code"] != "busy_machine"]


def by_name(explanation):
    return {step["name"]: step for step in explanation["steps"]}


def running(explanation):
    return {step["package"] for step in explanation["steps"] if step["slack"] is not None}


def line_at(root, location):
    file, line = location.rsplit(":", 1)
    return (root / file).read_text().splitlines()[int(line) - 1]


def test_each_planted_fault_is_a_finding_with_its_place(perfkit, bookshop):
    # With cores to spare, so that a busy machine does not decide which faults hold the build up.
    findings = perfkit.json("explain", bookshop / "p", "--cores", 4)["findings"]
    found = {each["code"]: each for each in reversed(findings)}
    expected = {
        "slow_build_script": (SCRIPT, "primes/build.rs", "fn main"),
        "heavy_generic": ("ranking::rank", "ranking/src/lib.rs", "pub fn rank<"),
        "costly_macro": ("#[derive(Describe)]", "model/src/lib.rs", "#[derive(Describe)]"),
        "unused_dependency": ("old-tariffs 0.1.0", "shop/Cargo.toml", "old-tariffs ="),
        "serial_chain": ("prices → taxes → invoices", "taxes/Cargo.toml", "prices ="),
    }
    for code, (subject, file, start) in expected.items():
        assert found[code]["subject"] == subject
        assert found[code]["location"].startswith(f"{file}:")
        assert line_at(bookshop, found[code]["location"]).startswith(start)
    savings = [(each["wall_saving"], each["cpu_saving"]) for each in findings]
    assert savings == sorted(savings, reverse=True)
    assert found["serial_chain"]["cpu_saving"] == 0
    assert "is compiled 14 times" in found["heavy_generic"]["problem"]


@pytest.mark.parametrize("example", ["bookshop", "weather"])
def test_every_repair_in_the_benchmark_still_applies(example):
    repairs = sorted((SOURCE / "bench/studies/repairs" / example).iterdir())
    assert len(repairs) == 5
    for repair in repairs:
        run(need("patch"), "--dry-run", "-p1", "-i", repair, cwd=SOURCE / "examples" / example)


def test_steps_start_after_what_they_need(perfkit, bookshop):
    explanation = perfkit.json("explain", bookshop / "p")
    steps = by_name(explanation)
    tick = 10**7  # A script's times are those of files.
    for step in steps.values():
        for needed in map(steps.get, step["needs"]):
            ready = needed["start"] + (needed["metadata_time"] or needed["wall_time"])
            assert ready <= step["start"] + tick
        assert step["own"]
        assert step["cause"] == ("dependency" if step["kind"] == "link" else "new")
    assert steps["primes 0.1.0"]["needs"] == [SCRIPT]
    assert steps[SCRIPT]["needs"] == ["primes 0.1.0 (build script link)"]
    assert steps[SCRIPT]["kind"] == "build_script"
    assert steps["taxes 0.1.0"]["metadata_time"] < steps["taxes 0.1.0"]["wall_time"]
    assert steps["taxes 0.1.0"]["peak_memory_bytes"] > 2**24

    path = explanation["critical_path"]
    assert path[-2:] == ["shop 0.1.0 (bin)", "shop 0.1.0 (bin link)"]
    assert all(steps[name]["slack"] <= 1 for name in path)
    assert steps["ranking 0.1.0"]["slack"] > 0
    assert explanation["critical_path_time"] <= explanation["wall_time"]


def test_cpu_time_is_the_one_denominator(perfkit, bookshop):
    explanation = perfkit.json("explain", bookshop / "p")
    steps = sum(step["cpu_time"] for step in explanation["steps"])
    assert steps == pytest.approx(explanation["cpu_time"], rel=0.1)
    for by in ("label", "item", "module", "crate", "thread", "macro", "generic"):
        summary = perfkit.json("summarize", bookshop / "p", "--by", by)
        assert summary["cpu_time"] == max(steps, explanation["cpu_time"])
        assert not summary["cpu_time_is_estimated"]
        outside = {each["name"]: each["value"] for each in summary["outside_compiler"]}
        rows = sum(row["cpu_time"] for row in summary["query_data"])
        assert rows + sum(outside.values()) == summary["cpu_time"]
        assert outside[SCRIPT] == by_name(explanation)[SCRIPT]["cpu_time"]
    assert SCRIPT in perfkit("summarize", bookshop / "p").stdout


def test_what_ifs(perfkit, bookshop):
    def ask(*flags):
        return perfkit.json("explain", bookshop / "p", "--cores", 1, *flags)

    whole, without = ask(), ask("--without", "old_tariffs")
    steps = by_name(whole)
    assert running(whole) - running(without) == {"old-tariffs"}
    saved = whole["predicted_cpu_time"] - without["predicted_cpu_time"]
    assert saved == pytest.approx(steps["old_tariffs 0.1.0"]["cpu_time"], abs=2)
    halved = ask("--what-if", f"{SCRIPT}=0.5")
    saved = whole["predicted_wall_time"] - halved["predicted_wall_time"]
    assert saved == pytest.approx(steps[SCRIPT]["wall_time"] / 2, rel=0.1)
    assert running(ask("--touch", "taxes")) == {"taxes", "invoices", "shop"}
    assert by_name(ask("--touch", "primes"))[SCRIPT]["slack"] is None
    many = perfkit.json("explain", bookshop / "p", "--cores", 64)
    assert many["predicted_wall_time"] < whole["predicted_wall_time"]
    assert many["wall_time"] == whole["wall_time"]


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        (["--what-if", "taxs=0.5"], 1, "it has 'taxes 0.1.0'"),
        (["--what-if", "taxes"], 2, "STEP=FACTOR"),
        (["--what-if", "taxes=-1"], 2, "from 0"),
        (["--what-if", "taxes=nan"], 2, "from 0"),
        (["--cores", "0"], 2, "1 or more"),
        (["--without", "shop"], 2, "nothing is left"),
        (["--touch", "absent"], 1, "no step, crate or package 'absent'"),
    ],
)
def test_wrong_questions(perfkit, bookshop, flags, status, words):
    assert words in perfkit("explain", bookshop / "p", *flags, status=status).stderr


def test_every_format_leads_with_the_findings(perfkit, bookshop):
    first = perfkit.json("explain", bookshop / "p")["findings"][0]
    text = perfkit("explain", bookshop / "p").stdout
    assert text.index(first["location"]) < text.index("The critical path")
    markdown = perfkit("explain", bookshop / "p", "--format", "markdown").stdout
    assert "### What to change" in markdown
    assert "\\[derive" in markdown
    rows = perfkit("explain", bookshop / "p", "--format", "csv").stdout.splitlines()
    assert rows[1].startswith(first["code"])


def test_a_generic_and_a_derive_top_their_lists(perfkit, bookshop):
    def top(by, *flags):
        rows = perfkit.json("summarize", bookshop / "p", "--by", by, *flags)["query_data"]
        return next(row for row in rows if not row["label"].startswith("<"))

    generic = top("generic", "--crate", "shop")
    assert (generic["label"], generic["instance_count"]) == ("ranking::rank", 14)
    assert generic["location"] == "ranking/src/lib.rs:4"
    assert generic["invocation_count"] > 1000
    assert generic["estimated_time"] > 0
    derive = top("macro", "--crate", "model")
    assert derive["label"] == f"#[derive(Describe)] at {derive['location']}"
    assert {"analysis", "LLVM (estimated)"} <= {phase["name"] for phase in derive["phases"]}


def test_a_folder_without_its_build_says_what_it_lacks(perfkit, bookshop, tmp_path):
    old = tmp_path / "old"
    shutil.copytree(bookshop / "p", old, ignore=shutil.ignore_patterns("build-*.json"))
    explanation = perfkit.json("explain", old)
    assert "no_build_record" in codes(explanation)
    assert explanation["cpu_time_is_estimated"]
    assert by_name(explanation)["invoices 0.1.0"]["needs"] == ["rulebook 0.1.0", "taxes 0.1.0"]
    assert "ranking::rank" in [each["subject"] for each in explanation["findings"]]
    gate = perfkit("diff", old, bookshop / "p", "--fail-above", "cpu_time=5", status=1)
    assert "no measure 'cpu_time'" in gate.stderr


def test_other_json_beside_a_build_without_profiles_is_left_alone(perfkit, bookshop, tmp_path):
    shutil.copy(next((bookshop / "p").glob("build-*.json")), tmp_path)
    (tmp_path / "notes.json").write_text("[]")
    assert SCRIPT in by_name(perfkit.json("explain", tmp_path))


def test_the_gate_on_cpu_time_sees_a_slower_script(perfkit, bookshop, tmp_path):
    (tmp_path / "base.json").write_text(perfkit("summarize", bookshop / "p", "--json").stdout)
    slower = shutil.copytree(bookshop / "p", tmp_path / "slower")
    file = next(slower.glob("build-*.json"))
    build = json.loads(file.read_text())
    next(step for step in build["steps"] if step["name"] == SCRIPT)["cpu_time"] += build["cpu_time"]
    build["cpu_time"] *= 2
    file.write_text(json.dumps(build, indent=1))
    assert perfkit.json("diff", "base.json", slower, "--fail-above", "5")["verdict"] == "passed"
    tripped = perfkit.json("diff", "base.json", slower, "--fail-above", "cpu_time=50", status=3)
    assert tripped["totals"]["cpu_time"]["percent"] == pytest.approx(100, abs=5)

    file.write_text(file.read_text()[:-100])
    assert "skipped" in perfkit("diff", "base.json", slower, "--fail-above", "5", status=1).stderr


def test_a_profile_that_both_sides_lost_stops_the_gate(perfkit, bookshop, tmp_path):
    shutil.copytree(bookshop / "p", tmp_path / "cut", ignore=shutil.ignore_patterns("old-tariffs*"))
    for limit in ["5", "cpu_time=5"]:
        gate = ["diff", "cut", "cut", "--fail-above", limit]
        assert "lacks 1 of its" in perfkit(*gate, status=1).stderr
        assert perfkit.json(*gate, "--crate", "model")["verdict"] == "passed"


SECONDS = 10**9
EDITED = {"cause": "source", "changed": "prices/src/lib.rs"}
PROFILE = {"profile": "dev", "profile-location": "Cargo.toml:7", "debug-location": "Cargo.toml:8"}


@pytest.mark.parametrize(
    ("code", "location", "changes"),
    [
        (
            "large_crate",
            "taxes/src/lib.rs:1",
            {
                "taxes": {
                    "wall_time": 60 * SECONDS,
                    "cpu_time": 60 * SECONDS,
                    "release": 60 * SECONDS,
                }
            },
        ),
        (
            "rebuild_cascade",
            "prices/src/lib.rs:1",
            {"prices": EDITED, "taxes": {"cause": "dependency", "wall_time": 9 * SECONDS}},
        ),
        (
            "not_incremental",
            "Cargo.toml:7",
            {
                "prices": EDITED
                | {"settings": PROFILE, "wall_time": 9 * SECONDS, "cpu_time": 9 * SECONDS}
            },
        ),
        (
            "debug_info",
            "Cargo.toml:8",
            {"prices": {"settings": PROFILE | {"debuginfo": "2"}, "cpu_time": 30 * SECONDS}},
        ),
    ],
)
def test_findings_that_take_a_larger_build(perfkit, tmp_path, code, location, changes):
    def places(file):
        findings = perfkit.json("explain", file)["findings"]
        return [each["location"] for each in findings if each["code"] == code]

    recorded = next((SOURCE / "examples/bookshop/recorded").iterdir())
    assert places(recorded.parent) == []
    build = json.loads(recorded.read_text())
    for step in build["steps"]:
        step.update(changes.get(step["package"], {}))
    (tmp_path / recorded.name).write_text(json.dumps(build))
    assert places(tmp_path) == [location]


def test_a_build_with_nothing_wrong_says_so(perfkit, tmp_path):
    need("cargo")
    write_package(tmp_path, "tiny", "pub fn f() -> u8 { 1 }")
    perfkit("record", "-o", "p", "--items", "--", "cargo", "check", "--offline")
    assert "Nothing is worth changing" in perfkit("explain", "p").stdout
    assert codes(perfkit.json("summarize", "p")) == []


MACROS = """
use proc_macro::TokenStream;
#[proc_macro_derive(Show)]
pub fn show(_: TokenStream) -> TokenStream {
    "const _: () = { impl Show for Rec { fn show(&self) {} } impl Rec { pub fn more() {} } };"
        .parse().unwrap()
}
#[proc_macro]
pub fn bang(_: TokenStream) -> TokenStream { "pub fn made() {}".parse().unwrap() }
#[proc_macro_attribute]
pub fn keep(_: TokenStream, item: TokenStream) -> TokenStream { item }
"""

ITEMS = """pub trait Show { fn show(&self); }
#[derive(Clone, macros::Show,
         Debug)]
pub struct Rec(pub u32);
#[cfg(windows)] impl Rec { pub fn absent() {} }
impl Rec { pub fn one(&self) { struct Inner; impl Inner { fn deep() {} } Inner::deep() } }
macros::bang!();
#[macros::keep]
impl Rec { pub fn two(&self) {} }
pub mod file;
impl Default for Rec { fn default() -> Self { Rec(1) } }
"""


@pytest.fixture(scope="module")
def named(tmp_path_factory):
    need("cargo")
    root = tmp_path_factory.mktemp("names")
    macros = write_package(root / "macros", "macros", MACROS, "[lib]\nproc-macro = true")
    write_package(root, "model", ITEMS, f'macros = {{ path = "{macros.name}" }}')
    (root / "src/file.rs").write_text("\n#[derive(PartialEq, Eq)] pub enum E { A, B(u8) }")
    for folder in ("cold", "warm"):
        (root / "src/lib.rs").touch()
        env = {"CARGO_INCREMENTAL": 1}
        Perfkit(root)("record", "-o", f"target/{folder}", "--items", "--", *CARGO, env=env)
    return root / "target"


@pytest.mark.parametrize("cache", ["cold", "warm"])
def test_own_items_read_as_people_write_them(perfkit, named, cache):
    rows = perfkit.json("summarize", named / cache, "--by", "item", "--crate", "model")[
        "query_data"
    ]
    places = {row["name"]: row["location"] for row in rows if "name" in row}
    expected = {
        "<Rec as Clone>::clone": "src/lib.rs:2",
        "<Rec as Show>::show": "src/lib.rs:2",
        "<Rec as Debug>::fmt": "src/lib.rs:3",
        "Rec::one": "src/lib.rs:6",
        "Inner::deep": "src/lib.rs:6",
        "model::made": "src/lib.rs:7",
        "Rec::two": "src/lib.rs:9",
        "<Rec as Default>::default": "src/lib.rs:11",
        "<E as PartialEq>::eq": "src/file.rs:2",
    }
    assert {name: places.get(name) for name in expected} == expected
    labels = {row.get("name"): row["label"] for row in rows}
    assert labels["<Rec as Show>::show"] == "model::_::{impl#0}::show"


def test_a_plain_recording_names_macros_and_no_items(perfkit, named):
    root = named.parent
    (root / "src/lib.rs").touch()
    Perfkit(root)("record", "-o", "target/plain", "--", *CARGO)
    rows = perfkit.json("summarize", named / "plain", "--by", "macro")["query_data"]
    assert {row["label"] for row in rows if "location" in row} == {
        "#[derive(Show)] at src/lib.rs:2",
        "bang! at src/lib.rs:7",
        "#[macros::keep] at src/lib.rs:8",
    }
    for by in ("item", "generic"):
        assert "--items" in perfkit("summarize", named / "plain", "--by", by, status=1).stderr
    assert "record --items" in perfkit("explain", named / "plain").stdout


def test_a_recording_from_a_busy_machine_is_told_so(perfkit, tmp_path):
    (recorded,) = (SOURCE / "examples/bookshop/recorded").glob("*.json")
    assert "idle" not in perfkit("explain", recorded.parent).stderr
    build = json.loads(recorded.read_text())
    for timed in [build, *build["steps"]]:
        timed["cpu_time"] //= 2
    (tmp_path / recorded.name).write_text(json.dumps(build))
    assert "when the machine is idle" in perfkit("explain", tmp_path).stderr
