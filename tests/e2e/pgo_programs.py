"""Small programs with indirect calls, for the tests of PGO and BOLT."""

import re
from pathlib import Path

from harness import need, run

# The argument is a count, or a file that holds one. toupper's record holds an address in libc.
C_MAIN = r"""
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int scramble(int);
static int twice(int x) { return 2 * x; }
static int odd(int x) { return x % 7 == 0 ? x / 7 : x + 1; }
static int rare(int x) { return x ^ 85; }
int (*volatile steps[])(int) = {
    twice, twice, twice, twice, twice, odd, scramble, toupper, abs, rare};

int main(int argc, char** argv) {
  int count = atoi(argv[1]);
  FILE* file = fopen(argv[1], "r");
  if (file != NULL && fscanf(file, "%d", &count) != 1) return 1;
  char from[300] = "some text", to[300];
  unsigned sum = 0;
  for (int i = 0; i < count; ++i) {
    sum += steps[i % (count % 2 ? 9 : 10)](i % 128);
    memcpy(to, from, 1 + sum % 200);
    sum += to[0] + toupper(i % 128);
  }
  printf("sum %u\n", sum);
  return 0;
}
"""

C_LIBRARY = r"""
static int up(int x) { return x + 3; }
static int down(int x) { return x - 3; }
static int (*volatile ways[])(int) = {up, down, up};
int scramble(int x) { return ways[x % 3](x); }
"""

CPP_MAIN = r"""
#include <stdio.h>
#include <stdlib.h>

struct Shape { virtual long Area(long x) const = 0; };
template <int N> struct Scaled : Shape {
  long Area(long x) const override { return x > N ? N * x : 1; }
};
Scaled<1> one; Scaled<2> two; Scaled<3> three;
Shape* volatile shapes[] = {&one, &two, &two, &three};

int main(int, char** argv) {
  long sum = 0;
  for (long i = 0, count = atol(argv[1]); i < count; ++i) sum += shapes[(i + sum) % 4]->Area(i);
  printf("sum %ld\n", sum);
}
"""

RUST_MAIN = r"""
use std::hint::black_box;

trait Step { fn apply(&self, x: u64) -> u64; }
struct Twice;
struct Odd;
impl Step for Twice { fn apply(&self, x: u64) -> u64 { x * 2 } }
impl Step for Odd { fn apply(&self, x: u64) -> u64 { if x % 7 == 0 { x / 7 } else { x + 1 } } }

fn main() {
    let word = std::env::args().nth(1).unwrap();
    let count: u64 = std::fs::read_to_string(&word).unwrap_or(word).trim().parse().unwrap();
    let steps: [&dyn Step; 6] = black_box([&Twice, &Twice, &Twice, &Twice, &Twice, &Odd]);
    let sum: u64 = (0..count).map(|i| steps[(i % 6) as usize].apply(i)).sum();
    println!("sum {sum} own flag {}", cfg!(own_flag));
}
"""


def write(path, text, executable=False):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    if executable:
        path.chmod(0o755)
    return path


def write_c_project(folder):
    return [write(folder / "main.c", C_MAIN), write(folder / "library.c", C_LIBRARY)]


def build_c(folder, *flags, llvm=22, name="app"):
    run(need(f"clang-{llvm}"), "-O2", *flags, *write_c_project(folder), "-o", folder / name)
    return folder / name


def record(program, folder, counts, pattern="%m_%p.profraw"):
    """Runs an instrumented program once per count, and lists the folder's files."""
    for count in counts:
        run(program, count, env={"LLVM_PROFILE_FILE": Path(folder) / pattern})
    return sorted(Path(folder).iterdir())


def contents(*inputs, llvm=22, tool=None):
    """What llvm-profdata makes of the inputs, with each site's values summed by name and sorted.

    The order of tied values is arbitrary, and it keeps unknown targets apart.
    """
    text = run(tool or need(f"llvm-profdata-{llvm}"), "merge", "--text", "-o", "-", *inputs).stdout
    lines, site = [], {}
    for line in [*text.splitlines(), ""]:
        if pair := re.fullmatch(r"(.+):(\d+)", line):
            site[pair[1]] = site.get(pair[1], 0) + int(pair[2])
            continue
        if site:
            lines[-1] = sorted(site.items())  # In place of the number of values.
            site = {}
        lines.append(line)
    return lines
