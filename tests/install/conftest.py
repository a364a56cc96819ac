"""What every check of a release needs: a copy of the project to build, and a profile to read."""

import struct
from dataclasses import dataclass
from pathlib import Path

import pytest
from harness import SOURCE, need, run

FUNCTIONS = 7
HEADER_BYTES = 8


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """A new git repository of the checkout's files as they are now, on the branch `main`."""
    folder = tmp_path_factory.mktemp("repository")
    git = [need("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run(*git, "init", "--initial-branch=main", folder)
    run(*git, f"--git-dir={folder / '.git'}", "--work-tree=.", "add", "--all", cwd=SOURCE)
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=Snapshot", cwd=folder)
    run(*git, "reset", "--hard", cwd=folder)
    return folder


@dataclass
class Recording:
    path: Path

    def event_count(self):
        data, offset, event_bytes = self.path.read_bytes(), HEADER_BYTES, 0
        while offset < len(data):
            stream, length = struct.unpack_from("<BI", data, offset)
            event_bytes += length if stream == 0 else 0
            offset += 5 + length
        (version,) = struct.unpack_from("<I", data, 4)
        assert version in (8, 9)
        return (event_bytes - HEADER_BYTES) // 32

    def check(self, summary):
        """Holds a parsed JSON summary against what is known of the profile without perfkit."""
        rows = {row["label"]: row for row in summary["query_data"]}
        assert rows["typeck"]["invocation_count"] == FUNCTIONS
        assert rows["typeck"]["self_time"]["nanos"] > 0
        assert summary["event_count"] == self.event_count()


@pytest.fixture(scope="session")
def recording(tmp_path_factory):
    """A self-profile that rustc has just recorded."""
    folder = tmp_path_factory.mktemp("recording")
    functions = [f"pub fn f{n}(x: u32) -> u32 {{ x ^ {n} }}\n" for n in range(FUNCTIONS)]
    (folder / "subject.rs").write_text("".join(functions))
    words = ["subject.rs", "--crate-type=lib", "-Zself-profile"]
    # On a busy machine, rustc now and then exits before it has written more than the header.
    for _ in range(5):
        run(need("rustc"), *words, env={"RUSTC_BOOTSTRAP": "1"}, cwd=folder)
        path = next(folder.glob("*.mm_profdata"))
        if path.stat().st_size > HEADER_BYTES:
            return Recording(path)
        path.unlink()
    return pytest.fail("rustc records only empty profiles")
