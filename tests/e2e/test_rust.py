"""The crate's own tests and the programs in examples/rust, against the built library."""

import json

import pytest
from bindings import DEMO, LIBRARY, costliest_lines, pk, self_times
from harness import BUILD, SOURCE, need, run
from store_support import profile  # noqa: F401

# ruff: noqa: F811


def cargo(verb, folder, *words, env=None, **options):
    where = ["--manifest-path", SOURCE / folder / "Cargo.toml", "--target-dir", BUILD / "cargo"]
    settings = {"PERFKIT_LIB_DIR": LIBRARY.parent.resolve(), "CARGO_PROFILE_DEV_DEBUG": "false"}
    return run(need("cargo"), verb, *where, *words, env=settings | (env or {}), **options)


def example(name, *words, **options):
    return cargo("run", "examples/rust", "--bin", name, "--", *words, **options).stdout


def test_the_crate():
    need("valgrind")
    assert " 0 failed" in cargo("test", "capi/rust").stdout


def test_summarize(perfkit, profile, tmp_path):
    lines = example("summarize", profile, tmp_path / "flame.svg").splitlines()
    assert lines[:5] == costliest_lines(self_times(perfkit.json("summarize", profile)))
    assert "<svg" in (tmp_path / "flame.svg").read_text()


def test_thread_times(perfkit):
    times = [int(line.split()[2]) for line in example("thread_times", DEMO).splitlines()]
    assert sorted(times) == sorted(
        self_times(perfkit.json("summarize", DEMO, "--by=thread")).values()
    )


def test_compare_stored(profile, tmp_path):
    store = pk.Store(tmp_path)
    for artifact, benchmark, path in [
        ("1", "syn", DEMO),
        ("2", "syn", profile),
        ("1", "log", DEMO),
    ]:
        store.put(pk.ProfileId(artifact, benchmark, "check", "full", collection=1), path)
    percent = pk.open(DEMO).diff(pk.open(profile)).facts["percent"]
    assert example("compare_stored", tmp_path, "1", "2") == f"{percent:+8.2f}%  syn check\n"


def test_the_site_under_tokio_serves_rustc_perfs_json(tmp_path):
    key = pk.ProfileId("1", "syn", "check", "full", collection=1).key
    pk.Store(tmp_path).put(key, DEMO)
    served = json.loads(example("site", tmp_path, key, "flamegraph", cwd=tmp_path))
    assert served | {"format_version": 1} == pk.open(DEMO).summary().to_site_dict()
    assert "<svg" in (tmp_path / "flamegraph.svg").read_text()
    words = ["--bin", "site", "--", tmp_path, key.replace("syn", "log"), "crox"]
    assert "is not stored" in cargo("run", "examples/rust", *words, status=1).stderr


def test_a_statically_linked_program_runs_without_the_library(tmp_path):
    run(
        need("meson"), "install", "-C", BUILD, "--no-rebuild", "--tags=devel", "--destdir", tmp_path
    )
    (archive,) = tmp_path.rglob("libperfkit-c.a")
    words = ["--bin", "thread_times", "--features", "perfkit/static"]
    cargo("build", "examples/rust", *words, env={"PERFKIT_LIB_DIR": archive.parent})
    run("rm", "-r", tmp_path / "usr")
    assert run(BUILD / "cargo/debug/thread_times", DEMO).stdout.startswith("thread ")


def test_an_installed_library_is_found_by_pkg_config(tmp_path):
    need("pkg-config")
    (tmp_path / "a lib").symlink_to(LIBRARY.parent.resolve())
    fields = f"Name: perfkit-c\nDescription: d\nVersion: {pk.__version__}\n"
    (tmp_path / "perfkit-c.pc").write_text(f"libdir={tmp_path}/a\\ lib\n{fields}")
    # With no option that Meson knows, a build from source would fail at once.
    env = {"PERFKIT_LIB_DIR": "", "PKG_CONFIG_PATH": tmp_path, "PERFKIT_MESON_OPTIONS": "--none"}
    assert example("thread_times", DEMO, env=env).startswith("thread ")


@pytest.mark.parametrize("folder", ["/absent", "relative"])
def test_a_wrong_folder_is_explained(folder):
    failed = cargo("build", "examples/rust", env={"PERFKIT_LIB_DIR": folder}, status=101)
    assert f"cannot find libperfkit-c.so.1 in {folder}" in failed.stderr
    assert "set PERFKIT_LIB_DIR" in failed.stderr
