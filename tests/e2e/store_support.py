"""What the tests of `perfkit store` share: a recorded profile, and an id to keep it under."""

import random
import shutil
import struct

import pytest
from harness import need, run

RUN = ["--artifact", "7", "--benchmark", "syn", "--profile", "opt"]
RUN += ["--scenario", "incr-patched: add fn"]
ID = [*RUN, "--collection", "3"]
KEY = "self-profile/7/syn/opt/incr-patched-add fn/self-profile-3.mm_profdata.sz"
CURRENT = [*RUN, "--target", "x86_64-unknown-linux-gnu", "--backend", "llvm"]
SNAPPY_START = b"\xff\x06\x00\x00sNaPpY"
MIB = 1 << 20
TAME = 4096  # Random ids in the last events would point past the end, as in a cut profile.


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    """rustc's own recording of a one-line crate."""
    folder = tmp_path_factory.mktemp("recording")
    (folder / "tiny.rs").write_text("pub fn answer() -> u32 { 42 }\n")
    words = [need("rustc"), "--crate-type=lib", "-Zself-profile=.", "tiny.rs"]
    run(*words, cwd=folder, env={"RUSTC_BOOTSTRAP": "1"})
    return next(folder.glob("*.mm_profdata"))


def inflated(profile, path, mebibytes):
    """A whole profile with that much more in random events, which snappy cannot shrink."""
    shutil.copy(profile, path)
    noise = random.Random(mebibytes)
    with path.open("ab") as file:
        for _ in range(mebibytes):
            file.write(struct.pack("<BI", 0, MIB) + noise.randbytes(MIB - TAME) + bytes(TAME))
    return path
