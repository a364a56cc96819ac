"""What `perfkit record` keeps of a build beside its profiles, and what `explain` advises on it."""

import hashlib
import json
import os
import shutil

import pytest
from harness import TOOLS, missing, need, run
from rust_workspace import CARGO, RETRY_UNFLUSHED, write_package

pytestmark = RETRY_UNFLUSHED

SLOW_SCRIPT = "fn main() { std::thread::sleep(std::time::Duration::from_millis(600)); %s }"


@pytest.fixture(autouse=True)
def _cargo():
    need("cargo")


@pytest.fixture
def record(perfkit, tmp_path):
    """Records a build, and explains it."""

    def recorded(*command, **options):
        said = perfkit("record", "-o", "target/p", "--", *(command or CARGO), **options).stderr
        explanation = perfkit.json("explain", "target/p")
        explanation["steps"] = {step["name"]: step for step in explanation["steps"]}
        explanation["findings"] = {each["code"]: each for each in explanation["findings"][::-1]}
        return explanation | {"said": said}

    return recorded


def reasons(explanation):
    steps = explanation["steps"].items()
    return {name: step["reason"] for name, step in steps if step["kind"] != "link"}


def vendor(root, name, source, manifest="", script=None):
    """A package that cargo takes for one from a registry."""
    folder = write_package(root / "vendor" / name, name, source, manifest)
    (folder / ".cargo-checksum.json").write_text('{"files": {}}')
    if script:
        (folder / "build.rs").write_text(script)
    (root / ".cargo").mkdir(exist_ok=True)
    (root / ".cargo/config.toml").write_text(
        '[source.crates-io]\nreplace-with = "here"\n[source.here]\ndirectory = "vendor"\n'
    )


@pytest.mark.parametrize("flags", [[], ["--items"]])
@pytest.mark.parametrize("profile", ["debug", "release"])
def test_the_program_is_the_same_as_without_record(perfkit, tmp_path, profile, flags):
    write_package(tmp_path / "lib", "lib", "pub fn f<T: std::fmt::Debug>(x: T) { dbg!(x); }")
    write_package(tmp_path, "app", "fn main() { lib::f(1) }", 'lib.path = "lib"', file="main.rs")
    build = [*CARGO, *["--release"] * (profile == "release")]
    env = {"CARGO_INCREMENTAL": 0}  # Incremental builds differ from one another anyway.

    def digest():
        program = (tmp_path / "target" / profile / "app").read_bytes()
        shutil.rmtree(tmp_path / "target")
        return hashlib.sha256(program).hexdigest()

    run(*build, cwd=tmp_path, env=env)
    plain = digest()
    perfkit("record", "-o", "p", *flags, "--", *build, env=env)
    assert digest() == plain


def test_a_script_that_compiles_c_leads(record, tmp_path):
    write_package(tmp_path, "app", "")
    functions = (
        f"int f{n}(int x) {{ while (x % {n + 2}) x += x / 3; return x; }}" for n in range(1500)
    )
    (tmp_path / "big.c").write_text("\n".join(functions))
    (tmp_path / "build.rs").write_text(
        'fn main() { std::process::Command::new("gcc")'
        '.args(["-O2", "-c", "big.c", "-o", "/dev/null"]).status().unwrap(); }'
    )
    explanation = record()
    script = explanation["steps"]["app 0.1.0 (build script run)"]
    assert script["cpu_time"] > explanation["cpu_time"] / 2
    assert script["peak_memory_bytes"] > 2**24
    finding = next(iter(reversed(explanation["findings"].values())))
    assert (finding["code"], finding["location"]) == ("slow_build_script", "build.rs:1")
    assert "It compiles C" in finding["advice"]
    assert "rerun-if-changed" in finding["advice"]


def test_a_script_that_sleeps_costs_wall_time_only(record, tmp_path):
    write_package(tmp_path, "app", "")
    (tmp_path / "build.rs").write_text(SLOW_SCRIPT % "")
    script = record()["steps"]["app 0.1.0 (build script run)"]
    assert script["wall_time"] > 590 * 10**6
    assert script["cpu_time"] < script["wall_time"] / 2


def test_the_edit_loop_says_why_each_step_ran(record, tmp_path):
    write_package(tmp_path / "base", "base", "")
    write_package(tmp_path / "mid", "mid", "mod part;", 'base.path = "../base"')
    (tmp_path / "mid/src/part.rs").touch()
    main = 'fn main() { option_env!("FLAVOUR"); }'
    write_package(tmp_path, "app", main, 'mid.path = "mid"\n[workspace]', file="main.rs")
    env = {"CARGO_INCREMENTAL": 1}
    run(*CARGO, cwd=tmp_path, env=env)

    (tmp_path / "mid/src/part.rs").touch()
    first = record(env=env)
    assert reasons(first) == {
        "mid 0.1.0": "mid/src/part.rs changed",
        "app 0.1.0 (bin)": "mid 0.1.0 was rebuilt",
    }
    assert first["fresh"] == ["base"]
    assert "mid 0.1.0, app 0.1.0 (bin) compiled from scratch" in first["said"]
    assert "cold_cache" in [each["code"] for each in first["diagnostics"]]

    second = record(env=env | {"FLAVOUR": "new"})
    assert reasons(second) == {"app 0.1.0 (bin)": "the variable FLAVOUR changed"}
    assert second["fresh"] == ["base", "mid"]
    assert "from scratch" not in second["said"]
    assert second["run_id"] != first["run_id"]


def test_an_earlier_build_is_explained_by_its_file(perfkit, record, tmp_path):
    write_package(tmp_path, "app", "")
    first = record()
    (tmp_path / "src/lib.rs").touch()
    assert reasons(record()) == {"app 0.1.0": "src/lib.rs changed"}
    file = tmp_path / f"target/p/build-{first['run_id']}.json"
    assert perfkit.json("explain", file)["steps"][0]["cause"] == "new"
    assert len(perfkit.json("summarize", file)["crates"]) == 1
    assert json.loads(file.read_text())["jobs"] == 1


def test_run_ids_part_builds_of_different_crates(perfkit, record, tmp_path):
    write_package(tmp_path / "base", "base", "")
    write_package(tmp_path, "app", "", 'base.path = "base"')
    record()
    (tmp_path / "src/lib.rs").touch()
    record()
    runs = perfkit.json("aggregate", "target/p")["runs"]
    assert [len(each["crates"]) for each in runs] == [2, 1]
    assert "has no time for base" in perfkit("explain", "target/p", "--touch", "base").stderr


@pytest.mark.parametrize(
    ("printed", "cause", "advice"),
    [
        ("", "unwatched", "Print cargo::rerun-if-changed"),
        ('println!("cargo:rerun-if-changed=gone.txt");', "missing_input", "for gone.txt"),
    ],
)
def test_a_script_that_need_not_run_again(record, tmp_path, printed, cause, advice):
    write_package(tmp_path, "app", "")
    (tmp_path / "build.rs").write_text(SLOW_SCRIPT % printed)
    run(*CARGO, cwd=tmp_path)
    (tmp_path / "src/lib.rs").touch()
    explanation = record()
    assert explanation["steps"]["app 0.1.0 (build script run)"]["cause"] == cause
    assert advice in explanation["findings"]["needless_rerun"]["advice"]
    assert "slow_build_script" not in explanation["findings"]


def test_a_script_waits_for_those_of_what_it_links(record, tmp_path):
    native = write_package(tmp_path / "native", "native", "")
    manifest = (native / "Cargo.toml").read_text()
    (native / "Cargo.toml").write_text(manifest.replace("[dependencies]", 'links = "n"'))
    write_package(tmp_path, "app", "", 'native.path = "native"')
    for folder in (native, tmp_path):
        (folder / "build.rs").write_text("fn main() {}")
    needs = record()["steps"]["app 0.1.0 (build script run)"]["needs"]
    assert sorted(needs) == ["app 0.1.0 (build script link)", "native 0.1.0 (build script run)"]


@pytest.fixture
def with_dependencies(tmp_path):
    vendor(tmp_path, "slow", "", script=SLOW_SCRIPT % "")
    vendor(tmp_path, "shared", "pub fn f() {}")
    vendor(
        tmp_path,
        "big-one",
        'pub fn f() { shared::f() } #[cfg(feature = "colour")] pub fn paint() {}',
        'shared = "0.1"\nslow = { version = "0.1", optional = true }\n'
        '[features]\ndefault = ["colour"]\ncolour = ["dep:slow"]',
    )

    def write(source, line):
        write_package(tmp_path, "app", f"pub use shared::f;\n{source}", f'shared = "0.1"\n{line}')

    return write


def test_a_dependency_is_charged_to_its_line(perfkit, record, with_dependencies):
    with_dependencies("pub fn g() { big::f() }", 'big = { package = "big-one", version = "0.1" }')
    explanation = record()
    costliest, other = explanation["dependencies"]
    assert (costliest["name"], costliest["location"]) == ("big-one 0.1.0", "Cargo.toml:7")
    assert (costliest["features"], costliest["pulls_in"]) == (["colour", "default"], ["slow 0.1.0"])
    assert (other["name"], other["cpu_saving"]) == ("shared 0.1.0", 0)
    findings = explanation["findings"]
    assert (
        "slow 0.1.0 only for its default features: colour" in findings["costly_defaults"]["problem"]
    )
    assert "named once in your code, at src/lib.rs:2" in findings["costly_dependency"]["problem"]
    without = perfkit.json("explain", "target/p", "--without", "big")["steps"]
    assert {step["package"] for step in without if step["slack"] is None} == {"big-one", "slow"}
    assert not {"unused_dependency", "slow_build_script"} & set(findings)

    assert [name for name, step in explanation["steps"].items() if step["own"]] == ["app 0.1.0"]
    for flags, labels in [
        (["--own"], ["app"]),
        (["--crate=Big-One", "--crate=app"], ["app", "big_one"]),
    ]:
        summary = perfkit.json("summarize", "target/p", *flags)
        assert [each["name"] for each in summary["crates"]] == labels
        assert summary["outside_compiler"] == []
    refused = perfkit("summarize", "target/p", "--own", "--crate", "shared", status=1)
    assert "no own crate in these profiles is called 'shared'" in refused.stderr


@pytest.mark.parametrize(("name", "features"), [("f", '"colour"'), ("paint", "")])
def test_a_default_feature_that_is_needed_is_not_blamed(record, with_dependencies, name, features):
    line = f'big-one = {{ version = "0.1", features = [{features}] }}'
    with_dependencies(f"pub fn g() {{ big_one::{name}() }}", line)
    assert "costly_defaults" not in record()["findings"]


def test_a_dependency_of_tests_alone_is_not_to_be_removed(record, with_dependencies, tmp_path):
    with_dependencies("#[cfg(test)] use big_one::f as g;", 'big-one = "0.1"')
    findings = record()["findings"]
    assert (
        "as at src/lib.rs:2. Move it to [dev-dependencies]"
        in findings["unused_dependency"]["advice"]
    )
    assert "costly_dependency" not in findings
    run("cargo", "clean", cwd=tmp_path)
    assert "unused_dependency" not in record("cargo", "test", "--offline", "--no-run")["findings"]


@pytest.mark.parametrize(
    ("file", "text", "section"),
    [
        ("src/main.rs", "fn main() { big_one::f() }", ""),
        ("tests/t.rs", "#[test] fn t() { big_one::f() }", "[dev-dependencies]\n"),
    ],
)
def test_what_an_unbuilt_target_needs_is_not_unused(
    record, with_dependencies, tmp_path, file, text, section
):
    with_dependencies("", f'{section}big-one = "0.1"')
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text(text)
    assert "unused_dependency" not in record("cargo", "test", "--offline", "--lib")["findings"]


def test_a_dependency_of_a_doc_test_is_not_to_be_removed(record, with_dependencies):
    with_dependencies("/// ```\n/// big_one::f()\n/// ```\npub struct A;", 'big-one = "0.1"')
    assert "as at src/lib.rs:3. Move" in record()["findings"]["unused_dependency"]["advice"]


def test_a_crate_that_only_turns_on_features_is_not_unused(record, with_dependencies, tmp_path):
    write_package(tmp_path / "hack", "hack", "", 'big-one = "0.1"')
    with_dependencies("", 'hack.path = "hack"')
    assert "unused_dependency" not in record()["findings"]


@pytest.mark.parametrize(
    "source",
    [
        "use big_one::*; pub fn h() { f(); paint() }",
        "use big_one::f as g; pub fn h() { g(); g(); g(); g(); g() }",
    ],
)
def test_a_dependency_that_is_imported_once_and_used_often(record, with_dependencies, source):
    with_dependencies(source, 'big-one = "0.1"')
    assert "costly_dependency" not in record()["findings"]


def test_inherited_features_are_set_in_the_workspace(record, with_dependencies):
    lines = 'big-one.workspace = true\n[workspace.dependencies]\nbig-one = "0.1"'
    with_dependencies("pub fn g() { big_one::f() }", lines)
    findings = record()["findings"]
    assert findings["costly_defaults"]["location"] == "Cargo.toml:9"
    assert findings["costly_dependency"]["location"] == "Cargo.toml:7"


def test_a_library_without_a_hash_keeps_its_edges(record, tmp_path):
    write_package(tmp_path / "ffi", "ffi", "", '[lib]\ncrate-type = ["cdylib", "rlib"]')
    write_package(tmp_path, "app", "fn main() {}", 'ffi.path = "ffi"', file="main.rs")
    assert record()["steps"]["app 0.1.0 (bin)"]["needs"] == ["ffi 0.1.0 (link)"]
    (tmp_path / "src/main.rs").touch()
    assert [name.split()[0] for name in record()["fresh"]] == ["ffi"]


def test_a_build_that_failed_is_not_called_fine(perfkit, tmp_path):
    write_package(tmp_path, "app", "not Rust")
    perfkit("record", "-o", "p", "--", *CARGO, status=101)
    assert "the recording is not whole" in perfkit("explain", "p").stdout


@pytest.mark.parametrize("linker", ["bfd", "lld"])
def test_only_gnu_ld_is_called_slow(record, tmp_path, linker):
    write_package(tmp_path, "app", "fn main() {}", file="main.rs")
    # Stands in for a program that is large enough to link for a while.
    (tmp_path / "bin").mkdir()
    shutil.copy(need("sleep"), tmp_path / f"bin/ld.{linker}")
    (tmp_path / "cc").write_text(
        f'#!/bin/sh\n{tmp_path}/bin/ld.{linker} 0.6\nexec cc "$@" -fuse-ld=bfd\n'
    )
    (tmp_path / "cc").chmod(0o755)
    explanation = record(env={"RUSTFLAGS": f"-Clinker={tmp_path}/cc"})
    assert explanation["steps"]["app 0.1.0 (bin link)"]["wall_time"] > 6 * 10**8
    assert ("slow_linker" in explanation["findings"]) == (linker == "bfd")


def test_two_cargos_in_a_row_do_not_overlap_in_a_replay(perfkit, record, tmp_path):
    for name in ("a", "b"):
        (write_package(tmp_path / name, name, "") / "build.rs").write_text(SLOW_SCRIPT % "")
    record("sh", "-ec", "(cd a; cargo check --offline); cd b; cargo check --offline")
    assert perfkit.json("explain", "target/p", "--cores", 8)["critical_path_time"] > 1.18e9


@pytest.mark.parametrize(
    ("command", "words"), [(["doc"], "rustdoc"), (["fix", "--allow-no-vcs"], "cargo check")]
)
def test_work_that_cargo_does_without_the_wrapper(perfkit, tmp_path, command, words):
    write_package(tmp_path, "app", "")
    said = perfkit("record", "-o", "p", "--", "cargo", *command, "--offline").stderr
    assert words in said
    assert "nothing was rebuilt" not in said


def test_a_profile_that_was_not_flushed_is_named(perfkit, tmp_path):
    write_package(tmp_path, "app", "")
    wrapper = tmp_path / "cut"
    wrapper.write_text(
        '#!/bin/sh\n"$@" || exit\nfor word; do case $word in\n'
        '-Zself-profile=*) truncate -s 8 "${word#*=}"/*;; esac; done\n'
    )
    wrapper.chmod(0o755)
    said = perfkit("record", "-o", "p", "--", *CARGO, env={"RUSTC_WRAPPER": wrapper}).stderr
    assert "a profile of app 0.1.0 that cannot be read" in said


def test_sccache_leaves_one_run_for_each_crate(perfkit, record, tmp_path):
    program = shutil.which("sccache", path=TOOLS / "sccache/bin") or missing("sccache")
    write_package(tmp_path, "app", "")
    env = {
        "RUSTC_WRAPPER": program,
        "CARGO_INCREMENTAL": 0,
        "SCCACHE_DIR": tmp_path / "cache",
        "SCCACHE_CONF": os.devnull,
        "SCCACHE_SERVER_UDS": tmp_path / "socket",
    }
    run(program, "--start-server", env=env)
    try:
        explanation = record(env=env)
    finally:
        run(program, "--stop-server", env=env)
    assert "recorded 1 profile;" in explanation["said"]
    assert list(explanation["steps"]) == ["app 0.1.0"]
    assert len(perfkit.json("summarize", "target/p")["crates"]) == 1


def test_a_wrapper_that_answers_without_compiling_is_named(perfkit, record, tmp_path):
    write_package(tmp_path, "app", "")
    wrapper = tmp_path / "cache"
    wrapper.write_text(
        '#!/bin/sh\nfor word; do shift; case $word in -Zself-profile*) ;; *) set -- "$@" "$word";; '
        'esac; done\nexec "$@"\n'
    )
    wrapper.chmod(0o755)
    explanation = record(env={"RUSTC_WRAPPER": wrapper})
    assert "1 compiler run left no profile (app 0.1.0)" in explanation["said"]
    assert list(explanation["steps"]) == ["app 0.1.0"]
    assert "`explain` shows its steps" in perfkit("summarize", "target/p", status=1).stderr


def test_a_compiler_that_is_killed_fails_the_build_as_without_record(perfkit, tmp_path):
    write_package(tmp_path, "app", "")
    wrapper = tmp_path / "die"
    wrapper.write_text('#!/bin/sh\n[ -z "$CARGO_CRATE_NAME" ] || kill -KILL $$\nexec "$@"\n')
    wrapper.chmod(0o755)
    result = perfkit("record", "-o", "p", "--", *CARGO, env={"RUSTC_WRAPPER": wrapper}, status=101)
    assert "SIGKILL" in result.stderr
