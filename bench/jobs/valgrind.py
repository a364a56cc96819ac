"""`perfkit valgrind report` beside callgrind_annotate, on a profile of the C++ compiler."""

import re
import subprocess
from pathlib import Path

from workbench import Contest, Job, Workbench, run

# Enough of the optimizer runs on this to make a profile of 20 MB.
UNIT = """
#include <algorithm>
#include <map>
#include <string>
#include <vector>

struct Shape { virtual ~Shape() = default; virtual double Area() const = 0; };
struct Disc : Shape { double r = 1; double Area() const override { return 3.14 * r * r; } };

double Total(std::map<std::string, std::vector<float>>& lists, const float* weights, int kind) {
  std::vector<float>& list = lists["shapes"];
  std::sort(list.begin(), list.end());
  for (size_t i = 0; i < list.size(); ++i) list[i] = list[i] * weights[i] + kind / 7;
  switch (kind) {
    case 1: return Disc().Area();
    case 2: return list.at(3);
    case 3: throw kind;
    case 5: return std::to_string(kind).size();
    default: return lists.erase("none");
  }
}
"""


def record(path: Path) -> None:
    compiler = subprocess.check_output(["g++", "-print-prog-name=cc1plus"], text=True).strip()
    path.with_name("unit.cc").write_text(UNIT)
    run("g++", "-E", "unit.cc", "-o", "unit.ii", cwd=path.parent)
    flags = ["-q", "--tool=callgrind", "--dump-instr=yes", "--collect-jumps=yes"]
    output = ["--compress-strings=no", f"--callgrind-out-file={path.name}"]
    compile_unit = [compiler, "-quiet", "-O3", "-g", "-fpreprocessed", "unit.ii"]
    run("valgrind", *flags, *output, *compile_unit, cwd=path.parent)


def repeat_part(original: Path, times: int, path: Path) -> None:
    header, part = original.read_bytes().split(b"part: 1\n", 1)
    path.write_bytes(header + b"".join(b"part: %d\n%s" % (n + 1, part) for n in range(times)))


def contest(bench: Workbench) -> Contest:
    path = single = bench.made_once("cc1plus.callgrind", record)
    if bench.scale > 1:
        name = f"cc1plus-{bench.scale}.callgrind"
        path = bench.made_once(name, lambda new: repeat_part(single, bench.scale, new))
    total = sum(int(count) for count in re.findall(rb"\ntotals: (\d+)", path.read_bytes()))

    def check(ours: bytes) -> None:
        if f" {total:,}\n".encode() not in ours:
            raise RuntimeError(f"perfkit does not report the total of {path}")

    return Contest(
        inputs=[path],
        ours=[bench.perfkit, "valgrind", "report", path],
        peer=["callgrind_annotate", "--auto=no", path],
        check=check,
    )


JOBS = [Job("valgrind-report", "callgrind_annotate", contest)]
