"""Cargo workspaces with planted causes of a slow build, recorded once for all tests."""

import shutil

import pytest
from harness import SOURCE, Perfkit, need, run

CARGO = ["cargo", "build", "--offline", "-j1"]

# Rarely, on a busy machine, rustc exits before it has flushed its profile. Only that is retried.
RETRY_UNFLUSHED = pytest.mark.flaky(
    reruns=2, only_rerun="no event stream|cut off|stopped (before|early)"
)


def write_package(folder, name, source, dependencies="", file="lib.rs"):
    (folder / "src").mkdir(parents=True, exist_ok=True)
    (folder / "Cargo.toml").write_text(
        f'[package]\nname = "{name}"\nversion = "0.1.0"\nedition = "2021"\n'
        f"[dependencies]\n{dependencies}\n"
    )
    (folder / "src" / file).write_text(source)
    return folder


def slow_crate():
    steps = "\n".join(
        f"    let v{i} = [x + {i}, 1, 2].map(u64::from); sum += v{i}[0] * v{i}.len() as u64;"
        for i in range(600)
    )
    return f"pub mod maths {{ pub fn planted(x: u32) -> u64 {{ let mut sum = 0;\n{steps}\nsum }} }}"


def app():
    calls = "\n".join(f"    generics::widely_used::<{i}>();" for i in range(300))
    return f"fn main() {{\n{calls}\n    slow::maths::planted(1);\n}}"


def record_whole(root, folder, *build):
    for _ in range(3):
        run("cargo", "clean", cwd=root)
        shutil.rmtree(folder, ignore_errors=True)
        if (
            "cannot be read"
            not in Perfkit(root)("record", "-o", folder, "--items", "--", *build).stderr
        ):
            break
    return folder


@pytest.fixture(scope="session")
def bookshop(tmp_path_factory):
    """A copy of examples/bookshop, whose folder `p` has a recording with items."""
    need("cargo")
    root = tmp_path_factory.mktemp("shop") / "bookshop"
    shutil.copytree(SOURCE / "examples/bookshop", root, ignore=shutil.ignore_patterns("target"))
    record_whole(root, root / "p", "cargo", "build", "--offline", "-j2")
    return root


@pytest.fixture(scope="session")
def recorded_workspace(tmp_path_factory):
    """The folder of profiles from `perfkit record --items`."""
    need("cargo")
    root = tmp_path_factory.mktemp("workspace")
    (root / "Cargo.toml").write_text('[workspace]\nmembers = ["app"]\nresolver = "2"\n')
    write_package(root / "slow", "slow", slow_crate())
    write_package(
        root / "generics", "generics", "pub fn widely_used<const N: usize>() -> usize { N * N + 1 }"
    )
    paths = 'slow = { path = "../slow" }\ngenerics = { path = "../generics" }'
    write_package(root / "app", "app", app(), paths, file="main.rs")
    return record_whole(root, root / "profiles", *CARGO)
