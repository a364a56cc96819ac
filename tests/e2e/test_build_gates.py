"""Gates on recordings by the real compiler that lack some of the build, or do not compare."""

import json
import lzma
import os
import resource
import shutil
import struct

import pytest
from harness import SOURCE, need, run
from made_profile import FIRST_ADDRESS_ID, MadeProfile
from rust_workspace import CARGO, RETRY_UNFLUSHED, write_package

DEMO = lzma.decompress((SOURCE / "examples/demo/recording.mm_profdata.xz").read_bytes())
GATE = ["--fail-above", "10000"]  # No noise reaches this.
NAMES = ["--artifact=a", "--benchmark=b", "--profile=opt", "--scenario=full", "--collection=1"]

pytestmark = RETRY_UNFLUSHED


class Project:
    """A program that needs `middle` by another name. That has a build script, and needs `leaf`."""

    def __init__(self, perfkit, root):
        self.perfkit, self.root = perfkit, root
        write_package(root / "leaf", "leaf", "pub fn one() -> u8 { 1 }")
        middle = 'leaf.path = "../leaf"\n[lib]\nname = "middle"'
        write_package(root / "middle", "middle-rs", "pub use leaf::one;", middle)
        (root / "middle/build.rs").write_text("fn main() {}")
        self.write("fn main() { other::one(); }")

    def write(self, source, dependencies='other = { package = "middle-rs", path = "../middle" }'):
        write_package(self.root / "app", "app", source, dependencies, file="main.rs")

    def record(self, name, *flags, clean=True, status=0, command=CARGO):
        options = {"cwd": self.root / "app", "env": {"CARGO_INCREMENTAL": "0"}}
        if clean:
            shutil.rmtree(self.root / "app/target", ignore_errors=True)
        self.perfkit(
            "record", "-o", self.root / name, *flags, "--", *command, status=status, **options
        )
        return self.root / name


@pytest.fixture
def project(perfkit, tmp_path):
    need("cargo")
    return Project(perfkit, tmp_path)


def test_a_warm_cache_is_refused_and_a_dependency_that_went_is_not(perfkit, project, tmp_path):
    base = project.record("base")
    saved = tmp_path / "base.json"
    saved.write_text(perfkit("summarize", base, "--json").stdout)
    project.write("fn main() { other::one(); other::one(); }")
    warm = project.record("warm", clean=False)
    project.write("fn main() {}", dependencies="")
    lean = project.record("lean")
    for whole in (base, saved):
        for sides in ((whole, warm), (warm, whole)):
            assert "lacks 3 of the 4 crates" in perfkit("diff", *sides, *GATE, status=1).stderr
        for sides in ((whole, lean), (lean, whole)):
            assert perfkit.json("diff", *sides, *GATE)["verdict"] == "passed"


def test_a_build_that_failed_or_stopped_is_refused(perfkit, project):
    base = project.record("base")
    project.write("fn main() { let _: u8 = other::one; }")
    failed = project.record("failed", status=101)
    assert "latest recording" in perfkit("diff", failed, failed, *GATE, status=1).stderr
    for file in [failed / "unfinished-build", *failed.glob("build-*.json")]:
        file.unlink()  # Release 0.1.0 left neither.
    assert "before the end of app" in perfkit("diff", base, failed, *GATE, status=1).stderr
    shutil.rmtree(next(failed.glob("app@*")))
    assert "lacks 1 of the 4 crates" in perfkit("diff", base, failed, *GATE, status=1).stderr
    assert perfkit.json("diff", base, failed, *GATE, "--removed=app")["verdict"] == "passed"


def test_an_earlier_recording_does_not_pass_for_one_that_failed(perfkit, project, tmp_path):
    folder = project.record("profiles")
    for command, status in ((["cargo", "build", "--wrong"], 1), (["no-such-program"], 1)):
        project.record("profiles", clean=False, command=command, status=status)
        (tmp_path / "saved.json").write_text(perfkit("summarize", folder, "--json").stdout)
        for side in (folder, "saved.json"):
            assert "latest recording" in perfkit("diff", side, side, *GATE, status=1).stderr
        project.record("profiles", clean=False)
        assert perfkit.json("diff", folder, folder, *GATE)["verdict"] == "passed"


def test_recordings_with_and_without_items_do_not_compare(perfkit, project):
    plain, items = project.record("plain"), project.record("items", "--items")
    for sides in ((plain, items), (items, plain)):
        assert "not comparable" in perfkit("diff", *sides, *GATE, status=1).stderr
        assert "not comparable" in perfkit("diff", *sides).stderr


@pytest.mark.parametrize("other", [["check"], ["build", "--release"]], ids=" ".join)
def test_another_kind_of_build_cannot_pass(perfkit, project, tmp_path, other):
    built = project.record("built")
    unlike = project.record("unlike", command=["cargo", *other, "--offline"])
    saved = tmp_path / "unlike.json"
    saved.write_text(perfkit("summarize", unlike, "--json").stdout)
    assert perfkit.json("diff", built, saved, *GATE)["verdict"] == "inconclusive"
    assert perfkit.json("diff", unlike, saved, *GATE)["verdict"] == "passed"


def test_the_code_of_a_checks_build_scripts_does_not_pass_for_all(perfkit, project):
    checked = project.record("checked", command=["cargo", "check", "--offline"])
    gate = ["diff", checked, checked, "--fail-above"]
    assert "record a build" in perfkit(*gate, "cgu_instructions=2", status=1).stderr
    assert perfkit.json(*gate, "crate_metadata=2")["verdict"] == "passed"


def test_instructions_in_codegen_units_repeat_exactly(perfkit, project):
    base, same = project.record("base"), project.record("same")
    project.write('fn main() { println!("{:?}", vec![other::one()]); }')
    gate = ["--fail-above", "cgu_instructions=0"]
    assert perfkit.json("diff", base, same, *gate)["gates"][0]["percent"] == 0
    assert (
        "cgu_instructions rose"
        in perfkit("diff", base, project.record("more"), *gate, status=3).stderr
    )


def test_two_programs_of_one_name_are_two_crates(perfkit, tmp_path):
    def compile_into(folder, source):
        (tmp_path / "main.rs").write_text(source)
        words = need("rustc"), "main.rs", f"-Zself-profile={folder}"
        run(*words, env={"RUSTC_BOOTSTRAP": "1"}, cwd=tmp_path)

    for _ in range(2):
        compile_into("twice", "fn main() {}")
        compile_into("twice", 'fn main() { println!("{:?}", vec![1]); }')
    assert perfkit.json("aggregate", "twice")["run_count"] == 2
    compile_into("once", "fn main() {}")
    compile_into("once", 'fn main() { println!("{:?}", vec![1]); }')
    diff = perfkit.json("diff", "once", "twice", "--fail-above", "cgu_instructions=0")
    assert sorted(crate["name"] for crate in diff["crates"]) == ["main", "main #2"]
    assert (diff["base_runs"], diff["verdict"]) == (1, "passed")
    assert "several recordings" not in perfkit("render", "folded", "once", "-o", "-").stderr
    max((tmp_path / "once").iterdir(), key=os.path.getsize).unlink()
    assert "lacks 1 of the 2" in perfkit("diff", "twice", "once", *GATE, status=1).stderr


def test_runs_of_a_parallel_compiler_may_differ_in_their_events(perfkit, tmp_path):
    for count in (1, 2, 3):
        made = MadeProfile('{"start_time":1,"process_id":2,"cmd":"rustc -Zthreads=2 main.rs "}')
        for start in range(count):
            made.event(made.string("Query"), made.string("typeck"), 0, start, start + 1)
        made.write(tmp_path / f"{count}.mm_profdata")
    assert perfkit.json("aggregate", ".")["run_count"] == 3


def page_ends(profile):
    offset = 8
    while offset < len(profile):
        offset += 5 + struct.unpack_from("<I", profile, offset + 1)[0]
        yield offset


def test_a_profile_that_lacks_any_number_of_whole_pages_is_cut_off(perfkit, tmp_path):
    (tmp_path / "whole").write_bytes(DEMO)
    *cuts, _ = page_ends(DEMO)
    assert len(cuts) > 20
    for end in cuts:
        (tmp_path / "cut").write_bytes(DEMO[:end])
        perfkit("summarize", "cut", status=1)
    assert "killed" in perfkit("diff", "whole", "cut", *GATE, status=1).stderr
    assert "cannot judge" in perfkit("diff", "whole", "cut", "--recover", *GATE, status=1).stderr
    assert "cut off" in perfkit("store", "put", "store", "cut", *NAMES, status=1).stderr


def test_an_event_whose_name_lies_past_the_end_is_cut_off(perfkit, tmp_path):
    made = MadeProfile()
    made.event(made.string("Query"), FIRST_ADDRESS_ID + 10_000, 0, 0, 100)
    cut = made.write(tmp_path / "cut")
    assert "past its end" in perfkit("diff", cut, cut, *GATE, status=1).stderr
    assert "past its end" in perfkit("store", "put", "store", cut, *NAMES, status=1).stderr


@pytest.fixture
def copies(tmp_path):
    (tmp_path / "set").mkdir()
    for number in range(16):
        (tmp_path / f"set/{number}").write_bytes(DEMO)
    return tmp_path / "set"


@pytest.mark.parametrize("descriptors", [4, 5, 6])
def test_a_lack_of_descriptors_skips_no_profile(perfkit, copies, descriptors):
    def restrict():
        resource.setrlimit(resource.RLIMIT_NOFILE, (descriptors, descriptors))

    result = perfkit("summarize", copies, "-j8", "--json", preexec_fn=restrict, status=None)
    assert "skipped" not in result.stderr
    if result.returncode == 0:
        assert len(json.loads(result.stdout)["crates"]) == 16
    else:
        assert (result.returncode, "Too many open files" in result.stderr) == (1, True)


def test_a_lack_of_temporary_space_skips_no_profile(perfkit, copies, tmp_path):
    made = MadeProfile()
    made.event(made.string("Query"), made.string("typeck"), 0, 0, 100)
    made.leave_hole(100 << 20)
    run(need("zstd"), "-q", "--rm", "-1", made.write(copies / "large.mm_profdata"))
    result = perfkit("summarize", copies, env={"TMPDIR": tmp_path / "absent"}, status=1)
    assert "temporary file" in result.stderr
    assert "skipped" not in result.stderr


def test_links_are_followed_and_each_profile_counts_once(perfkit, copies, tmp_path):
    (tmp_path / "links").mkdir()
    for name, target in {"a": copies, "b": copies, "c": copies / "3", "loop": "."}.items():
        (tmp_path / "links" / name).symlink_to(target)
    assert len(perfkit.json("summarize", "links")["crates"]) == 16
    (tmp_path / "links/gone").symlink_to("nowhere")
    assert "links/gone" in perfkit("diff", copies, "links", *GATE, status=1).stderr
