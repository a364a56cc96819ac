"""The pipeline on real C and Rust programs."""

import json
import lzma
import re
import shutil
import signal
import subprocess
import time

import pytest
from harness import COMMAND, SOURCE, need, run
from minio_server import bucket, minio  # noqa: F401
from pgo_programs import write, write_c_project
from pgo_recipes import BUILD, c_recipe, titles, write_crate
from scripted_server import Reply, server  # noqa: F401

RECIPES = SOURCE / "examples/recipes"


def write_inputs(folder):
    write(folder / "training-input.txt", "100000")
    write(folder / "benchmark-input.txt", "20000001")


def assert_whole_loop(folder, output, bucket, version):  # noqa: F811
    result = json.loads(output.stdout)
    builds = folder / "perfkit-work/app/builds"
    (baseline,) = [path for path in builds.glob("baseline/**/app") if path.is_file()]
    assert run(result["program"], 12345).stdout == run(baseline, 12345).stdout
    assert b".note.bolt_info" in (builds / result["program"]).read_bytes()
    assert re.search(r"BOLT-INFO: [1-9]\d* out of .* non-empty execution profile", output.stderr)
    assert [(each["kind"], each["file_count"]) for each in result["profiles"]] == [
        ("pgo", 1),
        ("bolt", 1),
    ]

    (benchmark,) = result["benchmarks"]
    assert benchmark["interleaved"]
    assert [len(benchmark[build]) for build in ("baseline", "optimized")] == [3, 3]
    assert all(
        each["wall_nanoseconds"] and each["peak_memory_bytes"] for each in benchmark["baseline"]
    )
    assert (
        benchmark["wall_speedup"]["low"]
        < benchmark["wall_speedup"]["ratio"]
        < benchmark["wall_speedup"]["high"]
    )

    assert bucket.keys() == [
        f"app-{version}-app.fdata.xz",
        f"app-{version}-app.profdata.xz",
        f"benchmarks/app-{version}/baseline/app",
        f"benchmarks/app-{version}/optimized/app",
    ]
    for kind in ("profdata", "fdata"):
        published = lzma.decompress(bucket.read(f"app-{version}-app.{kind}.xz"))
        assert published == (folder / f"perfkit-work/app/app.{kind}").read_bytes()


def version_of(program):
    return re.search(r"\d+\.\d+\.\d+", run(program, "--version").stdout)[0]


@pytest.mark.parametrize("llvm", [22, 19])
def test_the_whole_loop_for_c(perfkit, tmp_path, bucket, llvm):  # noqa: F811
    folder = tmp_path / "my project's"
    write_c_project(folder)
    write_inputs(folder)
    text = (RECIPES / "clang-project.toml").read_text().replace('"artifacts"', f'"{bucket.url}"')
    text = text.replace("-O2", "-O2 -Rpass=pgo-icall-prom")
    text = text.replace("bolt = true", f'bolt.llvm_bolt = "{need(f"llvm-bolt-{llvm}")}"')
    words = [
        write(folder / "pgo.toml", text),
        "--set",
        f"compiler=clang-{llvm}",
        "--set",
        "repeat=3",
    ]
    output = perfkit("pgo", "run", *words, "--json", env=bucket.env)
    assert re.search(r"Promote indirect call to twice with count 50000 ", output.stderr)
    assert_whole_loop(folder, output, bucket, version_of(need(f"clang-{llvm}")))


def test_the_whole_loop_for_rust(perfkit, tmp_path, bucket):  # noqa: F811
    folder = tmp_path / "my project"
    write_crate(folder)
    write_inputs(folder)
    flags = '["--cfg", "own_flag", "-Aunexpected_cfgs", "-Cremark=pgo-icall-prom"]'
    write(folder / ".cargo/config.toml", f"[build]\nrustflags = {flags}\n")
    text = (RECIPES / "cargo-project.toml").read_text().replace('"artifacts"', f'"{bucket.url}"')
    words = [write(folder / "pgo.toml", text), "--set", "repeat=3"]
    output = perfkit("pgo", "run", *words, "--json", env=bucket.env)
    assert "Promote indirect call to" in output.stderr
    assert "own flag true" in output.stderr
    assert "own flag false" not in output.stderr
    assert_whole_loop(folder, output, bucket, version_of("rustc"))


@pytest.mark.parametrize(
    ("outer", "inner", "env"),
    [
        (
            'build.rustflags = ["--cfg=u1"]',
            'build.rustflags = ["--cfg=u2"]',
            {"CARGO_BUILD_RUSTFLAGS": "--cfg=u3"},
        ),
        ('build.rustflags = "--cfg=u1"', 'build.rustflags = "--cfg=u2  --cfg=u3"', {}),
        ('build.rustflags = ["--cfg=u1"]', "target.'cfg(windows)'.rustflags = ['--cfg=u2']", {}),
        (
            "build.rustflags = ['--cfg=u1']\ntarget.HOST.rustflags = ['--cfg=u2']",
            "target.'cfg(all(unix, not(windows)))'.rustflags = ['--cfg=u3']",
            {},
        ),
        ('build.rustflags = ["--cfg=u1"]', "", {"RUSTFLAGS": " --cfg=u2 --cfg=u3"}),
        ("", "", {"RUSTFLAGS": "--cfg=u1", "CARGO_ENCODED_RUSTFLAGS": "--cfg=u2\x1f--cfg=u3"}),
    ],
)
def test_the_users_rustflags_are_those_that_cargo_would_use(perfkit, tmp_path, outer, inner, env):
    folder = tmp_path / "inner"
    write_crate(folder)
    write(folder / "src/main.rs", "fn main() {}")
    host = re.search(r"host: (.*)", run("rustc", "-vV").stdout)[1]
    write(tmp_path / ".cargo/config.toml", outer.replace("HOST", host))
    write(folder / ".cargo/config.toml", inner)
    recipe = write(folder / "pgo.toml", 'preset = "cargo"\ntrain = "cargo run --release"')
    theirs = re.findall(r"--cfg=u\d", run("cargo", "check", "-v", cwd=folder, env=env).stderr)
    plan = perfkit.json("pgo", "generate", recipe, "--dry-run", env=env)["plan"]
    (build,) = [action for action in plan[0]["actions"] if "cargo build" in action]
    assert re.findall(r"--cfg=u\d", build) == theirs != []


def test_a_dry_run_prints_everything_and_touches_nothing(perfkit, tmp_path):
    more = '[variables]\ncount = "5"\n[publish]\nstore = "out"\npublic_read = true'
    recipe = c_recipe(tmp_path, more, train="{program} {count}", bolt=True)
    before = sorted(tmp_path.rglob("*"))
    text = perfkit("pgo", "run", recipe, "--dry-run", "--set", "count=1; 2").stdout
    assert sorted(tmp_path.rglob("*")) == before
    assert re.search(r"count: +1; 2", text)
    assert f"LLVM_PROFILE_FILE={tmp_path}/work/raw/app/%m_%p.profraw" in text
    assert "/instrumented-app/app '1; 2'" in text
    assert f"-fprofile-use={tmp_path}/work/app.profdata" in text
    assert "-reorder-blocks=ext-tsp" in text
    assert f"{tmp_path}/out/app-{version_of('clang-22')}-app.profdata.xz, public-read" in text


def test_stages_run_alone(perfkit, tmp_path):
    more = '[benchmark]\nprepare = "echo {build} >> order"\nrun = "{program} 7"\n'
    recipe = c_recipe(tmp_path, more + '[publish]\nstore = "out"\nprogram = "app"')

    def stage(*words, **options):
        return perfkit("pgo", *words, recipe, "--set", "version=9", **options)

    def published():
        return sorted(
            str(path.relative_to(tmp_path / "out"))
            for path in tmp_path.glob("out/**/*")
            if path.is_file()
        )

    assert "run the generate stage" in stage("benchmark", status=1).stderr
    assert "build optimized" not in stage("generate", "--only", "profiles").stdout
    assert "run the benchmark stage" in stage("publish", "--only", "benchmarks", status=1).stderr
    stage("benchmark", "--only", "baseline")
    (alone,) = json.loads(stage("benchmark", "--only", "optimized", "--json").stdout)["benchmarks"]
    assert alone["wall_speedup"]
    assert not alone["interleaved"]

    (tmp_path / "order").unlink()
    both = stage("benchmark").stdout
    assert "build baseline" not in both
    assert re.search(r"app, wall time: +\d.*95% interval .*, (within noise|faster|slower)", both)
    assert (tmp_path / "order").read_text().split() == [
        "baseline",
        "optimized",
        "optimized",
        "baseline",
    ]

    stage("publish", "--only", "benchmarks")
    assert published() == ["benchmarks/app-9/baseline/app", "benchmarks/app-9/optimized/app"]
    shutil.rmtree(tmp_path / "out")
    recipe.write_text(recipe.read_text().replace("{program} 7", "{program} 8"))
    assert "of another build or command" in stage("publish").stderr
    assert published() == ["app", "app-9-app.profdata.xz"]


def test_profiles_go_up_public_read(perfkit, tmp_path, server):  # noqa: F811
    recipe = c_recipe(tmp_path, '[publish]\nstore = "s3://bucket/p"\npublic_read = true')
    server.script = [Reply(), Reply(), Reply()]
    perfkit("pgo", "run", recipe, env=server.env)
    assert [each.headers.get("x-amz-acl") for each in server.requests] == [
        "public-read",
        None,
        None,
    ]


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"train": "true"}, "train app: the workload added no profile"),
        ({"train": "{program} 5 && exit 3"}, "exited with 3"),
        ({"optimized_build": BUILD.replace("{flags}", "")}, "the build ignored the profile"),
        ({"build": "true"}, "program: the build made no"),
        ({"check": "false"}, "check the optimized build: false exited with 1"),
        (
            {"bolt": True, "optimized_build": BUILD + " -Wl,--strip-debug && strip {program}"},
            "not stripped",
        ),
    ],
)
def test_silent_failures_stop_it_before_publishing(perfkit, tmp_path, keys, complaint):
    recipe = c_recipe(tmp_path, '[publish]\nstore = "out"', **keys)
    assert complaint in perfkit("pgo", "run", recipe, status=1).stderr
    assert not (tmp_path / "out").exists()


def test_rustc_shrugging_off_a_profile_is_an_error(perfkit, tmp_path):
    write(tmp_path / "main.rs", "fn main() {}")
    rustc = f"{need('rustc')} -O main.rs -o {{program}}"
    recipe = c_recipe(
        tmp_path,
        preset=None,
        compiler="rustc",
        build=rustc + " -Cprofile-generate",
        optimized_build=f"echo this is not a profile > bad; {rustc} -Cprofile-use=bad",
        verify_use=False,
    )
    assert "could not read the profile" in perfkit("pgo", "generate", recipe, status=1).stderr


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"compiler": "clang-19", "llvm_profdata": "llvm-profdata-22"}, "too new for"),
        ({"llvm_profdata": "llvm-profdata-14"}, "cannot read raw profiles"),
        ({"compiler": "no-such-clang"}, "perfkit doctor"),
        ({"work": "100%"}, "for a pattern"),
        ({"check": "{typo}"}, "line 8: check: {typo} has no value"),
    ],
)
def test_what_can_be_known_is_checked_before_the_build(perfkit, tmp_path, keys, complaint):
    recipe = c_recipe(tmp_path, build="touch built", **keys)
    assert complaint in perfkit("pgo", "run", recipe, status=1).stderr
    assert not (tmp_path / "built").exists()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_resumes(perfkit, tmp_path, how):
    wait = (
        "{program} 9; touch waiting; for i in $(seq 2000); do [ -e go ] && break; sleep 0.05; done"
    )
    more = f'[[train]]\nrun = "{{program}} 5"\n[[train]]\nname = "slow"\nrun = "{wait}"'
    recipe = c_recipe(tmp_path, more, train=None)
    with subprocess.Popen([COMMAND, "pgo", "generate", recipe], stderr=subprocess.DEVNULL) as child:
        while not (tmp_path / "waiting").exists():
            assert child.poll() is None
            time.sleep(0.02)
        assert "another pipeline" in perfkit("pgo", "generate", recipe, status=1).stderr
        child.send_signal(how)
    (tmp_path / "go").touch()
    assert child.returncode == -how

    resumed = perfkit.json("pgo", "generate", recipe)
    assert titles(resumed)[:3] == ["check tools", "train app: slow", "merge app"]
    assert resumed["profiles"][0]["file_count"] == 2
    assert "build instrumented-app" in titles(perfkit.json("pgo", "generate", recipe))


def test_a_failed_bolt_training_leaves_the_program_as_it_was(perfkit, tmp_path):
    recipe = c_recipe(tmp_path, '[bolt]\ntrain = "{program} 5; test -e fixed"')
    perfkit("pgo", "generate", recipe, status=1)
    assert b".bolt" not in (tmp_path / "work/builds/optimized/app").read_bytes()
    (tmp_path / "fixed").touch()
    assert titles(perfkit.json("pgo", "generate", recipe))[1] == "instrument app with BOLT"
    assert "build instrumented-app" in titles(
        perfkit.json("pgo", "generate", recipe, "--only", "profiles")
    )


def test_make_gets_the_flags_after_the_users_own_and_steps_fold_in_ci(perfkit, tmp_path):
    write(tmp_path / "Makefile", "app: main.o library.o\n\t$(CC) $(LDFLAGS) $^ -o $@\n")
    recipe = c_recipe(tmp_path, build=f"{need('make')} -B", program="app", native_merge=False)
    output = perfkit(
        "pgo", "generate", recipe, "--json", env={"CFLAGS": "-O1", "GITHUB_ACTIONS": "true"}
    )
    assert "clang-22 -O1 -fprofile-use=" in output.stderr
    assert re.search(
        r"::group::build optimized\n(.*\n)+?::endgroup::\nbuild optimized: done in", output.stderr
    )
    assert json.loads(output.stdout)["profiles"][0]["folded_count"] == 0


def test_other_files_in_the_raw_folder_are_not_training(perfkit, tmp_path):
    recipe = c_recipe(tmp_path, '[[component]]\nname = "app"\nraw = "data"\n', train="true")
    kept = write(tmp_path / "data/last-release.profdata", "kept")
    assert "added no profile" in perfkit("pgo", "generate", recipe, status=1).stderr
    assert kept.read_text() == "kept"
    archived = write(tmp_path / "archive/old.profraw", "kept")
    (tmp_path / "data/archive").symlink_to(archived.parent)
    assert "a link leads to it" in perfkit("pgo", "generate", recipe, status=1).stderr
    assert archived.exists()


def test_two_work_folders_cannot_train_into_one_raw_folder(perfkit, tmp_path):
    second = f"{COMMAND} pgo generate app.toml --set work=other"
    train = f"{{program}} 5; test -e other || ! {second}"
    recipe = c_recipe(tmp_path, '[[component]]\nname = "app"\nraw = "data"\n', train=train)
    output = perfkit("pgo", "generate", recipe, "--only", "profiles", "--json")
    assert "another training is writing" in output.stderr
    assert json.loads(output.stdout)["profiles"][0]["file_count"] == 1


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"program": "app", "train": "./app 1"}, "whichever build came last"),
        ({"train": "echo `echo {spaced}`"}, "backticks"),
    ],
)
def test_commands_that_would_mislead_are_refused(perfkit, tmp_path, keys, complaint):
    recipe = c_recipe(tmp_path, '[variables]\nspaced = "a b"\n', **keys)
    result = perfkit("pgo", "generate", recipe, "--dry-run", status=None)
    assert result.returncode != 0
    assert complaint in result.stderr


def test_results_of_an_older_compiler_are_not_published(perfkit, tmp_path):
    recipe = c_recipe(tmp_path, '[publish]\nstore = "artifacts"\n', compiler="./clang")
    (tmp_path / "clang").symlink_to(need("clang-19"))
    perfkit("pgo", "generate", recipe)
    assert "published no benchmark files" in perfkit("pgo", "publish", recipe).stderr
    (tmp_path / "clang").unlink()
    (tmp_path / "clang").symlink_to(need("clang-22"))
    assert "compiler has changed" in perfkit("pgo", "publish", recipe, status=1).stderr


@pytest.mark.parametrize("llvm", [22, 19])
def test_bolt_keeps_debug_information(perfkit, tmp_path, llvm):
    more = f'bolt.llvm_bolt = "{need(f"llvm-bolt-{llvm}")}"'
    recipe = c_recipe(tmp_path, more, build=f"{BUILD} -g")
    program = (tmp_path / perfkit.json("pgo", "generate", recipe)["program"]).read_bytes()
    assert b".note.bolt_info" in program
    assert b".debug_line\0" in program


def test_another_failure_of_bolt_is_not_blamed_on_relocations(perfkit, tmp_path):
    recipe = c_recipe(tmp_path, 'bolt.instrument_flags = ["--runtime-instrumentation-lib=absent"]')
    said = perfkit("pgo", "generate", recipe, status=1).stderr
    assert "BOLT-ERROR" in said
    assert "BOLT needs a file" not in said
