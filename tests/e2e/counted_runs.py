"""Training runs that can be told apart in any sum of them, and counted without perfkit."""

import re
from collections import Counter
from pathlib import Path

import pytest
from harness import need, run
from pgo_programs import write

MOST_RUNS = 400
# No process has an id this large, so a file that is named with one counts as finished.
NO_PROCESS = 9_000_000

# Run N calls runN once. With a second argument it first says that it has begun, and waits.
PROGRAM = (
    "#include <stdlib.h>\n#include <unistd.h>\n"
    + "".join(f"void run{number}(void) {{}}\n" for number in range(MOST_RUNS))
    + f"void (*runs[])(void) = {{{', '.join(f'run{number}' for number in range(MOST_RUNS))}}};\n"
    + """int main(int argc, char** argv) {
        char byte;
        if (argc > 2 && write(1, "\\n", 1) == 1) while (read(0, &byte, 1) > 0) {}
        runs[atoi(argv[1])]();
    }"""
)


def once(numbers):
    return Counter(set(numbers))


class BoltRuns:
    words = ("bolt", "merge")
    suffix = ".fdata"

    def record(self, number, path):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        with open(path, "a") as file:
            file.write(f"1 main 0 1 run{number} 0 0 1\n")

    def count(self, *files):
        counts = Counter()
        for line in "".join(Path(file).read_text() for file in files).splitlines():
            counts[int(line.split()[4].removeprefix("run"))] += int(line.split()[-1])
        return counts


class LlvmRuns:
    words = ("pgo", "merge", "--llvm-profdata=llvm-profdata-22")
    suffix = ".profraw"

    def __init__(self, folder, *flags):
        self.program = folder / "runs"
        source = write(folder / "runs.c", PROGRAM)
        run(need("clang-22"), "-fprofile-instr-generate", *flags, source, "-o", self.program)

    def record(self, number, path):
        run(self.program, number, env={"LLVM_PROFILE_FILE": path})

    def count(self, *files):
        if not files:
            return Counter()
        text = run(
            need("llvm-profdata-22"), "merge", "--sparse", "--text", *files, "-o", "-"
        ).stdout
        found = re.findall(r"^run(\d+)\n(?:.*\n){4}# Counter Values:\n(\d+)", text, re.M)
        return Counter({int(number): int(count) for number, count in found})


BOLT = BoltRuns()
NEW_PIDS = ["unshare", "--user", "--map-root-user", "--pid", "--fork"]


def adding(runs, output, *inputs):
    return [*runs.words, output, *inputs, "-o", output, "--delete-inputs"]


def fill(runs, folder, numbers):
    for number in numbers:
        runs.record(number, folder / f"p.{NO_PROCESS + number}{runs.suffix}")


def codes(result):
    return [each["code"] for each in result["diagnostics"]]


def need_namespaces():
    if run(need("unshare"), *NEW_PIDS[1:], "true", status=None).returncode != 0:
        pytest.skip("this machine allows no user namespaces")


def files_in(folder):
    """The files in a folder and below it that are not perfkit's own hidden ones."""
    return sorted(
        path
        for path in Path(folder).rglob("*")
        if path.is_file() and ".perfkit-tmp-" not in str(path)
    )


def claimed_in(folder):
    """The files that a merge has set aside to delete."""
    return sorted(Path(folder).rglob(".perfkit-tmp-claim-*/[!.]*"))
