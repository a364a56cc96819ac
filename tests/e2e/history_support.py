"""A real repository whose commits were counted. A module gets it with `pytest_plugins`."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pytest
from harness import Perfkit, need, run

STEP, CREEP_START, COMMITS = 12, 20, 40
PROGRAM = """
#define WORK(name, rounds) __attribute__((noinline)) void name(void) { \\
  for (volatile long i = 0; i < rounds; ++i) {} }
WORK(parse, %d)
WORK(layout, %d)
WORK(paint, %d)
int main(void) { parse(); layout(); paint(); }
"""


@pytest.fixture(autouse=True)
def outside_any_ci_service(monkeypatch):
    for name in os.environ:
        if name.startswith(("GITHUB_", "CI_")):
            monkeypatch.delenv(name)


def git(folder, *words):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    # All commits share one second, as they do after a rebase.
    env = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_COMMITTER_DATE": "1700000000 +0000"}
    return run(need("git"), *identity, *words, cwd=folder, env=env).stdout.strip()


def commit_to(folder, message, **files):
    for name, text in files.items():
        (folder / f"{name}.c").write_text(text)
    git(folder, "add", ".")
    git(folder, "commit", "--allow-empty", "-qm", message)
    return git(folder, "rev-parse", "HEAD")


def bencher(folder, values, measure="latency"):
    """A file in Bencher's format, with a value for each name."""
    path = folder / "results.json"
    path.write_text(
        json.dumps({name: {measure: {"value": value}} for name, value in values.items()})
    )
    return path


@dataclass
class Project:
    folder: Path
    main: list
    feature: list  # Two commits that leave main after its 16th. The second slows `paint` down.

    def run_of(self, commit):
        return self.folder.parent / commit / "run"

    def count(self, commit):
        home = self.run_of(commit).parent
        home.mkdir()
        (home / "app.c").write_text(git(self.folder, "show", f"{commit}:app.c"))
        run(need("cc"), "-O1", "-g", "app.c", "-o", "app", cwd=home)
        Perfkit(home)("valgrind", "run", "-o", "run", "--", "./app")

    def add(self, store, commits, **options):
        for commit in commits:
            Perfkit(self.folder)(
                "history", "add", store, self.run_of(commit), "--commit", commit, **options
            )


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """`parse` makes one step of 3%, and `layout` later creeps by 0.5% a commit."""
    need("valgrind")
    folder = tmp_path_factory.mktemp("project") / "repository"
    folder.mkdir()
    git(folder, "init", "-qb", "main")
    parse, layout, paint = 400_000, 300_000, 300_000
    main, feature = [], []
    for number in range(COMMITS):
        whole = parse + layout + paint + 25_000  # The rest is the loader's.
        parse += round(whole * 0.03) if number == STEP else 0
        layout += round(whole * 0.005) if number >= CREEP_START else 0
        main.append(commit_to(folder, f"commit {number}", app=PROGRAM % (parse, layout, paint)))
        if number == 15:
            git(folder, "checkout", "-qb", "feature")
            feature.append(commit_to(folder, "notes", notes=""))
            feature.append(
                commit_to(folder, "paint", app=PROGRAM % (parse, layout, paint + 50_000))
            )
            git(folder, "checkout", "-q", "main")
    made = Project(folder, main, feature)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(made.count, main + feature))
    return made


@pytest.fixture(scope="session")
def project_store(project):
    """Its main branch, added from the latest commit back. Tests that change it take a copy."""
    store = project.folder.parent / "store"
    project.add(store, reversed(project.main))
    return store
