"""`perfkit record` with the real cargo and rustc."""

import shlex
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import COMMAND, need, run
from rust_workspace import CARGO, RETRY_UNFLUSHED, write_package

pytest_plugins = ["rust_workspace"]
pytestmark = RETRY_UNFLUSHED

# Asks the compiler, through the wrapper, whether it takes unstable features, as many crates do.
PROBING_BUILD_SCRIPT = """
use std::{env, fs, process::Command};
fn main() {
    let out = env::var("OUT_DIR").unwrap();
    fs::write(format!("{out}/probe.rs"), "#![feature(never_type)] fn main() {}").unwrap();
    let status = Command::new(env::var("RUSTC_WRAPPER").unwrap()).arg(env::var("RUSTC").unwrap())
        .args(["--emit=metadata", "--out-dir", &out, &format!("{out}/probe.rs")]).status().unwrap();
    assert!(!status.success(), "the probe found unstable features");
    println!("cargo:rerun-if-env-changed=RUSTC_WRAPPER");
}
"""


@pytest.fixture
def package(tmp_path):
    need("cargo")
    return write_package(tmp_path, "my-demo", "pub fn f() -> u8 { 1 }")


def crates(perfkit, folder):
    summary = perfkit.json("summarize", folder)
    skipped = [note["message"] for note in summary["diagnostics"] if note["code"] == "skipped_file"]
    assert not skipped, skipped
    return sorted(crate["label"] for crate in summary["crates"])


def items(perfkit, folder, by="item"):
    rows = perfkit.json("summarize", folder, "--by", by)["query_data"]
    rows.sort(key=lambda row: -row["cpu_time"])
    return [
        row for row in rows if row["label"] not in ("<unattributed>", "<profiler>", "<waiting>")
    ]


def test_planted_causes_top_their_lists(perfkit, recorded_workspace):
    by_item = items(perfkit, recorded_workspace)
    assert by_item[0]["label"] == "slow::maths::planted"
    assert "typeck" in [phase["name"] for phase in by_item[0]["phases"]]
    widest = max(by_item, key=lambda row: row["instance_count"])
    assert (widest["label"], widest["instance_count"]) == ("generics::widely_used", 300)
    assert items(perfkit, recorded_workspace, "module")[0]["label"] == "slow::maths"
    assert items(perfkit, recorded_workspace, "crate")[0]["label"] == "slow 0.1.0"


def test_a_set_is_the_sum_of_its_profiles(perfkit, recorded_workspace):
    def nanoseconds(summary):
        return summary["total_time"]["secs"] * 10**9 + summary["total_time"]["nanos"]

    parts = [perfkit.json("summarize", path) for path in recorded_workspace.glob("*/*")]
    whole = perfkit.json("summarize", recorded_workspace)
    assert nanoseconds(whole) == sum(map(nanoseconds, parts))
    assert whole["event_count"] == sum(part["event_count"] for part in parts)


def test_diff_shows_crates_that_came(perfkit, recorded_workspace):
    diff = perfkit.json("diff", recorded_workspace / "generics@0.1.0", recorded_workspace)
    assert {crate["name"]: crate["status"] for crate in diff["crates"]} == {
        "generics 0.1.0": "both",
        "slow 0.1.0": "new",
        "app 0.1.0 (bin)": "new",
    }


def test_a_saved_build_regroups_by_crate(perfkit, recorded_workspace, tmp_path):
    (tmp_path / "saved").write_text(perfkit("summarize", recorded_workspace, "--json").stdout)
    diff = perfkit.json("diff", "saved", recorded_workspace, "--by", "crate")
    assert [row["self_time_change"] for row in diff["query_data"]] == [0, 0, 0]


def test_the_gate_refuses_totals_that_do_not_compare(perfkit, recorded_workspace, tmp_path):
    copy = shutil.copytree(recorded_workspace, tmp_path / "copy")
    profile = next(copy.glob("generics*/*"))
    shutil.copy(profile, profile.with_name("again.mm_profdata"))
    gate = ["diff", recorded_workspace, copy, "--fail-above", "50"]
    assert "several recordings" in perfkit(*gate, status=1).stderr.splitlines()[-1]
    profile.write_bytes(b"cut")
    assert "cannot judge these totals: skipped" in perfkit(*gate, status=1).stderr


def test_probes_are_left_alone_and_the_next_build_is_fresh(perfkit, package):
    (package / "build.rs").write_text(PROBING_BUILD_SCRIPT)
    result = perfkit(
        "record", "-o", "it's a $folder", "--", "cargo", "test", "--offline", "--tests"
    )
    assert "test result: ok" in result.stdout
    assert crates(perfkit, "it's a $folder") == [
        "my_demo 0.1.0 (build script)",
        "my_demo 0.1.0 (test)",
    ]
    assert "Compiling" not in run("cargo", "test", "--offline", "--tests", cwd=package).stderr


def test_profiles_do_not_count_as_changes_to_the_package(perfkit, package):
    (package / "build.rs").write_text("fn main() {}")
    (package / "src/main.rs").write_text("fn main() {}")
    run("git", "init", "-q", cwd=package)
    run("git", "add", ".", cwd=package)
    check = ["cargo", "check", "--offline", "--tests"]
    perfkit("record", "-o", "p", "--", *check)
    assert {"my_demo 0.1.0 (test)", "my_demo 0.1.0 (bin test)"} < set(crates(perfkit, "p"))
    assert "my-demo" not in run(*check, cwd=package).stderr


def test_says_when_nothing_was_rebuilt(perfkit, package):
    run(*CARGO, cwd=package)
    assert "nothing was rebuilt" in perfkit("record", "-o", "p", "--", *CARGO).stderr
    assert [path.name for path in (package / "p").iterdir()] == [".gitignore"]
    assert "did not build with cargo" in perfkit("record", "-o", "p", "--", "true").stderr


def test_the_ordinary_incremental_cache_is_untouched(perfkit, package):
    def cache():
        return sorted((package / "target/debug/incremental").glob("my_demo*/**/*"))

    run(*CARGO, cwd=package, env={"CARGO_INCREMENTAL": 1})
    before = cache()
    (package / "src/lib.rs").write_text("pub fn f() -> u8 { 2 }")
    perfkit("record", "-o", "p", "--", *CARGO, env={"CARGO_INCREMENTAL": 1})
    assert crates(perfkit, "p") == ["my_demo 0.1.0"]
    assert cache() == before != []


def test_stable_stays_stable_and_the_status_passes_through(perfkit, package):
    (package / "src/lib.rs").write_text("#![feature(never_type)]")
    result = perfkit("record", "-o", "p", "--", *CARGO, status=101)
    assert "never_type" in result.stderr
    perfkit("record", "-o", "p", "--", *CARGO, env={"RUSTC_BOOTSTRAP": "my_demo"})


@pytest.mark.parametrize("source", ["environment", "file", "argument"])
def test_the_users_wrapper_and_flags_are_kept(perfkit, package, source):
    (package / "src/lib.rs").write_text('#[cfg(not(mine))] compile_error!("the flag is lost");')
    wrapper = package / "my wrapper"
    wrapper.write_text('#!/bin/sh\necho "$CARGO_CRATE_NAME" >>"$0.log"\nexec "$@"\n')
    wrapper.chmod(0o755)
    setting = 'rustc-wrapper = "./my wrapper"'
    (package / ".cargo").mkdir()
    (package / ".cargo/config.toml").write_text(
        f'[build]\nrustflags = ["--cfg", "mine"]\n{setting if source == "file" else ""}'
    )
    flags = ["--config", f"build.{setting}"] if source == "argument" else []
    env = {"RUSTC_WRAPPER": wrapper} if source == "environment" else {}
    perfkit("record", "-o", "p", "--", "cargo", "check", "--offline", *flags, env=env)
    assert "my_demo" in (package / "my wrapper.log").read_text()
    assert crates(perfkit, "p") == ["my_demo 0.1.0"]


def test_bare_rustc_twice_is_two_runs(perfkit, package):
    command = ["rustc", "--crate-type", "lib", "--emit", "metadata", "src/lib.rs"]
    perfkit("record", "-o", "p", "--items", "--", *command)
    assert "lib::f" in [row["label"] for row in items(perfkit, "p")]
    assert "already held 1 profile" in perfkit("record", "-o", "p", "--", *command).stderr
    assert crates(perfkit, "p") == ["lib", "lib #2"]
    assert perfkit.json("aggregate", "p")["run_count"] == 2


@pytest.fixture
def as_in_a_container(package):
    """Checks the package afresh in a new PID namespace, so rustc always has the same id."""
    unshare = [need("unshare"), "--user", "--map-root-user", "--pid", "--fork"]
    if run(*unshare, "true", status=None).returncode != 0:
        pytest.skip("this system allows no PID namespaces")
    rustc = (
        'CARGO_CRATE_NAME=lib CARGO_PKG_NAME=lib CARGO_PKG_VERSION=1.0 "$CARGO_BUILD_RUSTC_WRAPPER"'
    )
    flags = "--crate-name lib --crate-type lib --emit metadata --out-dir $(mktemp -d -p .)"
    return shlex.join([*unshare, "sh", "-c", f"{rustc} rustc {flags} src/lib.rs"])


def test_runs_with_the_same_process_id_are_all_kept(perfkit, package, as_in_a_container):
    def record(script):
        return perfkit("record", "-o", "p", "--", "sh", "-ec", script).stderr

    assert "recorded 2 profiles" in record(f"{as_in_a_container}; {as_in_a_container}")
    assert "already held 2 profiles" in record(as_in_a_container)
    assert list((package / "p/lib@1.0").glob("*.2.mm_profdata"))
    assert crates(perfkit, "p") == ["lib 1.0", "lib 1.0 #2", "lib 1.0 #3"]


def test_recordings_at_once_each_keep_and_count_their_own(perfkit, package, as_in_a_container):
    def record(name):
        script = f"{as_in_a_container}; touch {name}; until [ -e a -a -e b ]; do sleep 0.1; done"
        return perfkit("record", "-o", "p", "--", "sh", "-c", script).stderr

    with ThreadPoolExecutor(2) as pool:
        assert ["recorded 1 profile;" in said for said in pool.map(record, "ab")] == [True, True]
    assert crates(perfkit, "p") == ["lib 1.0", "lib 1.0 #2"]
    names = sorted(path.name.partition("-")[0] for path in (package / "p").iterdir())
    assert names == [".gitignore", "build", "build", "lib@1.0"]


def test_an_interrupted_recording_keeps_what_was_compiled(perfkit, package):
    script = "cargo check --offline; kill $PPID; sleep 600"
    perfkit("record", "-o", "p", "--", "sh", "-c", script, status=-signal.SIGTERM)
    assert crates(perfkit, "p") == ["my_demo 0.1.0"]


def test_profiles_that_cannot_be_moved_are_not_lost(perfkit, package):
    (package / "p").mkdir()
    (package / "p/my-demo@0.1.0").touch()
    said = perfkit("record", "-o", "p", "--", "cargo", "check", "--offline", status=1).stderr
    assert crates(perfkit, said.partition("this recording is in ")[2].strip()) == ["my_demo 0.1.0"]


def test_the_build_keeps_the_terminal(tmp_path):
    record = shlex.join(
        [str(COMMAND), "record", "-o", "p", "--", "sh", "-c", "echo prompt >/dev/tty"]
    )
    in_terminal = run(need("script"), "-qec", record, "/dev/null", cwd=tmp_path, input="")
    assert "prompt" in in_terminal.stdout


def test_wrong_calls(perfkit):
    assert "after '--'" in perfkit("record", "-o", "p", "cargo", "build", status=2).stderr
    assert "no-such-cargo" in perfkit("record", "-o", "p", "--", "no-such-cargo", status=1).stderr
