"""`perfkit pgo merge` beside llvm-profdata, and `perfkit bolt merge` beside merge-fdata."""

import re
import shutil
import subprocess
from pathlib import Path

from workbench import Contest, Job, Workbench, run

FUNCTIONS = 20_000
# As long as the mangled names of C++ and Rust tend to be.
NAME = "_ZN8compiler9optimizer14rewrite_rule_"


def source() -> str:
    """A third of the functions call through a pointer. The argument seeds the branches."""
    parts = ["#include <stdlib.h>\ntypedef unsigned (*Step)(unsigned);\nextern Step steps[];\n"]
    for n in range(FUNCTIONS):
        call = f"if (x & 256) x = steps[{n} + 1 + x % 3](x >> 9);" if n % 10 < 3 else ""
        parts.append(
            f"unsigned {NAME}{n}(unsigned x) {{ volatile unsigned y = x;"
            f" if (x & 1) y += {n}; if (x % 3 == 0) y ^= x; if (x % 61 == 0) y *= 3; {call}"
            " return x + y; }\n"
        )
    names = ",".join(f"{NAME}{min(n, FUNCTIONS - 1)}" for n in range(FUNCTIONS + 3))
    parts.append(f"Step steps[] = {{{names}}};\n")
    parts.append(
        "int main(int count, char** words) { unsigned sum = 0; srand(atoi(words[1]));"
        f" for (int i = 0; i < 12 * {FUNCTIONS}; ++i) sum += steps[i % {FUNCTIONS}](rand());"
        " return sum == 1; }\n"
    )
    return "".join(parts)


def program(bench: Workbench, name: str, flag: str) -> Path:
    text = bench.made_once("rules.c", lambda path: path.write_text(source()))
    return bench.made_once(name, lambda path: run("clang-22", "-O0", flag, text, "-o", path))


def raw_profiles(bench: Workbench) -> Path:
    instrumented = program(bench, "rules-pgo", "-fprofile-generate")

    def train(folder: Path) -> None:
        for seed in range(200 * bench.scale):
            run(instrumented, str(seed), env={"LLVM_PROFILE_FILE": f"{folder}/{seed}.profraw"})

    return bench.made_once(f"profraw-x{bench.scale}", train)


def bolt_profiles(bench: Workbench) -> Path:
    """1 GB. Each run takes seconds, so eight different ones are copied in turn."""
    plain = program(bench, "rules", "-Wl,--emit-relocs")
    bolt = Path(shutil.which("llvm-bolt-22") or "llvm-bolt-22").resolve()

    def record(folder: Path) -> None:
        folder.mkdir()
        instrumented, last = folder.parent / "instrumented", folder.parent / "last.fdata"
        run(bolt, plain, "-instrument", f"--instrumentation-file={last}", "-o", instrumented)
        for seed in range(8):
            run(instrumented, str(seed))
            last.rename(folder / f"{seed}.fdata")

    runs = sorted(bench.made_once("fdata-runs", record).iterdir())

    def multiply(folder: Path) -> None:
        folder.mkdir()
        for index in range(10**9 * bench.scale // runs[0].stat().st_size + 1):
            shutil.copy(runs[index % len(runs)], folder / f"{index}.fdata")

    return bench.made_once(f"fdata-x{bench.scale}", multiply)


def as_text(profile: Path) -> list[object]:
    """With each value site sorted, since the order of tied values is arbitrary."""
    words = ["llvm-profdata-22", "merge", "--text", "-o", "-", str(profile)]
    text = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    return [
        sorted(part.split()) if ":" in part else part for part in re.split(r"((?:.+:\d+\n)+)", text)
    ]


def pgo(bench: Workbench) -> Contest:
    folder = raw_profiles(bench)
    ours, theirs = bench.output("ours.profdata"), bench.output("theirs.profdata")

    def check(_: bytes) -> None:
        if as_text(ours) != as_text(theirs):
            raise RuntimeError("perfkit and llvm-profdata disagree")

    return Contest(
        inputs=sorted(folder.iterdir()),
        ours=[bench.perfkit, "pgo", "merge", folder, "-o", ours],
        peer=["llvm-profdata-22", "merge", folder, "-o", theirs],
        check=check,
    )


def bolt(bench: Workbench) -> Contest:
    folder = bolt_profiles(bench)
    ours, theirs = bench.output("ours.fdata"), bench.output("theirs.fdata")

    def check(_: bytes) -> None:
        if ours.read_bytes().splitlines() != sorted(theirs.read_bytes().splitlines()):
            raise RuntimeError("perfkit and merge-fdata disagree")

    return Contest(
        inputs=sorted(folder.iterdir()),
        ours=[bench.perfkit, "bolt", "merge", folder, "-o", ours],
        peer=["merge-fdata-22", folder, "-o", theirs],
        check=check,
    )


JOBS = [Job("pgo-merge", "llvm-profdata 22", pgo), Job("bolt-merge", "merge-fdata 22", bolt)]
