"""A run that lacks work, or counts it twice, says so and stops a gate. A sound one does not."""

# ruff: noqa: F811 (fixtures are imported, and then named as parameters)

import platform
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from harness import COMMAND, SOURCE, need, run
from valgrind_support import codes, count, functions, valgrind  # noqa: F401

# Each argument is one step.
PROGRAM = r"""
#define _GNU_SOURCE
#include <perfkit/valgrind/regions.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

volatile unsigned sink;
__attribute__((noipa)) void* work(void* none) {
  for (int i = 0; i < 1000; ++i) sink = sink + 1;
  return none;
}

static void serve(void) {
  work(0);
  if (write(1, "!", 1) == 1) pause();
}

static void stop_worker(char* program, int signal) {
  int ends[2];
  char ready;
  if (pipe(ends) != 0) abort();
  const int worker = fork();
  if (worker == 0) {
    dup2(ends[1], 1);
    if (program) execl(program, program, "serve", NULL);
    serve();
  }
  if (read(ends[0], &ready, 1) == 1) kill(worker, signal);
}

static void* run_shell(void* none) {
  sink = system(":");
  return none;
}

static void crash(void) { abort(); }

static void wide(void) {
#ifdef __x86_64__
  __asm__ volatile(".byte 0x62, 0xf1, 0x7d, 0x48, 0xef, 0xc0");  // AVX-512
#endif
}

#define ON(name) else if (strcmp(*step, name) == 0)
#define IN_CHILD(make, call) { if (make == 0) { call; _exit(0); } }

int main(int argc, char** argv) {
  char* worker[] = {argv[0], "work", NULL};
  pthread_t thread;
  pid_t pid;
  for (char** step = argv + 1; step < argv + argc; ++step) {
    if (strcmp(*step, "work") == 0) work(0);
    ON("serve") serve();
    ON("wide") wide();
    ON("begin") perfkit_region_begin();
    ON("end") perfkit_region_end("marked");
    ON("fork") IN_CHILD(fork(), work(0))
    ON("vfork") IN_CHILD(vfork(), execv(argv[0], worker))
    ON("raw-fork") IN_CHILD(syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0), work(0))
    ON("crashing-child") IN_CHILD(fork(), crash())
    ON("wide-child") IN_CHILD(fork(), wide())
    ON("true") IN_CHILD(fork(), execlp("true", "true", NULL))
    ON("spawn") posix_spawn(&pid, argv[0], NULL, NULL, worker, environ);
    ON("system") pthread_create(&thread, NULL, run_shell, NULL), pthread_join(thread, NULL);
    ON("thread") pthread_create(&thread, NULL, work, NULL), pthread_join(thread, NULL);
    ON("exec") execv(argv[0], worker);
    ON("raw-exec") syscall(SYS_execve, argv[0], worker, environ);
    ON("term") stop_worker(argv[0], SIGTERM);
    ON("term-fork") stop_worker(NULL, SIGTERM);
    ON("kill") stop_worker(argv[0], SIGKILL);
    ON("kill-fork") stop_worker(NULL, SIGKILL);
    ON("kill-if-second") { if (mkdir("once", 0700) != 0) stop_worker(NULL, SIGKILL); }
    else abort();
    while (wait(NULL) > 0) {}
  }
}
"""

QUICK = "--no-cache-sim"


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    need("valgrind")
    folder = tmp_path_factory.mktemp("evidence")
    (folder / "steps.c").write_text(PROGRAM)
    compile_it = [need("gcc"), "-O1", "-pthread", "-I", SOURCE / "include", "steps.c", "-o"]
    for words in (["dynamic"], ["static", "-static"], ["stripped", "-static", "-s"]):
        run(*compile_it, *words, cwd=folder)
    return folder


def refusal(perfkit, side):
    return perfkit("valgrind", "compare", side, side, "--fail-above", "1", status=1).stderr


def only_finding(perfkit, result, code):
    """Its message, once the folder and its saved report have each stopped a gate with it."""
    (finding,) = result["diagnostics"]
    assert finding["code"] == code
    (perfkit.folder / "saved").write_text(perfkit("valgrind", "report", "run", "--json").stdout)
    for side in ("run", "saved"):
        assert finding["message"] in refusal(perfkit, side)
    return finding["message"]


@pytest.mark.parametrize("program", ["dynamic", "static"])
def test_every_way_to_start_and_stop_work_is_counted_once(perfkit, programs, valgrind, program):
    steps = ["work", "fork", "thread", "vfork", "spawn", "term", "term-fork", "exec"]
    result = count(perfkit, valgrind, QUICK, "--", programs / program, "system", *steps)
    assert result["diagnostics"] == []
    assert int(functions(perfkit)["", "work"]["calls"]) == len(steps)


def test_a_shell_with_sigpipe_and_skipped_programs_is_sound(perfkit, valgrind):
    text = "(yes || :) | head -n 1 | tr y n; : $(exec tr a b </dev/null); sh -c 'exec tr a b'"
    result = count(perfkit, valgrind, QUICK, "--skip-child", "*/tr", "--shell", text)
    assert "yes" in {Path(part["command"]).name for part in result["parts"]}
    assert result["diagnostics"] == []


@pytest.mark.parametrize("mode", ["--regions", "--preset=codspeed"])
def test_children_around_a_region_are_sound(perfkit, programs, valgrind, mode):
    steps = "fork true spawn begin work true fork thread end fork term"
    flags = [valgrind, QUICK, mode, "--skip-child", "*/true"]
    result = count(perfkit, *flags, "--shell", f"{programs}/static {steps}")
    assert "marked" in {region["name"] for region in result["regions"]}
    assert codes(result) <= {"no_obj_skip"}


@pytest.mark.parametrize(("step", "command"), [("kill", "serve"), ("kill-fork", "kill-fork")])
def test_a_killed_child_is_named(perfkit, programs, valgrind, step, command):
    flags = [valgrind, QUICK, "--skip-child", "*/other", "--valgrind-flag=-q", "-C", programs]
    result = count(perfkit, *flags, "--", "./static", step)
    message = only_finding(perfkit, result, "unfinished_process")
    assert f" (./static {command}) was not counted to its end" in message
    assert int(message.split()[1]) > 0


def test_a_crashed_child_is_named(perfkit, programs, valgrind):
    result = count(perfkit, valgrind, QUICK, "--", programs / "static", "crashing-child")
    assert "signal 6 (SIGABRT)" in only_finding(perfkit, result, "unfinished_process")


@pytest.mark.skipif(platform.machine() != "x86_64", reason="AVX-512 is x86's")
def test_an_unknown_instruction_gives_valgrinds_reason(perfkit, programs, valgrind):
    words = [valgrind, QUICK, "--", programs / "static"]
    of_child = only_finding(perfkit, count(perfkit, *words, "wide-child"), "unfinished_process")
    of_main = perfkit("valgrind", "run", "-o", "run", *words, "wide", status=1).stderr
    for message in (of_child, of_main):
        assert "Unrecognised instruction" in message
        assert "AVX-512" in message
        assert "Copyright" not in message


def test_debug_information_that_is_too_new_gives_the_remedy(perfkit, tmp_path):
    if not run(need("valgrind"), "--version").stdout.startswith("valgrind-3.19"):
        pytest.skip("this Valgrind reads DWARF 5")
    (tmp_path / "a.c").write_text("int f(void); int main(void) { return f(); }\n")
    (tmp_path / "b.c").write_text("int f(void) { return 0; }\n")
    run(need("clang-14"), "-g", "-gdwarf-5", "a.c", "b.c", cwd=tmp_path)
    failed = perfkit("valgrind", "run", "-o", "run", QUICK, "--", "./a.out", status=1)
    assert "-gdwarf-4" in failed.stderr
    result = count(perfkit, QUICK, "--", "sh", "-c", "./a.out || :")
    assert "-gdwarf-4" in only_finding(perfkit, result, "unfinished_process")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("./stripped work fork", "came from a fork"),
        ("./stripped work exec", "made an exec"),
        ("./static work raw-fork", "came from a fork"),
        ("./static fork work raw-fork", "came from a fork"),
        ("./static thread work raw-fork", "came from a fork"),
        ("./static fork work raw-exec", "made an exec"),
        ("env ./stripped work exec", "made an exec"),
    ],
)
def test_a_fork_or_exec_that_callgrind_misses(perfkit, programs, valgrind, command, words):
    result = count(perfkit, valgrind, QUICK, "-C", programs, "--", *command.split())
    assert words in only_finding(perfkit, result, "fork_or_exec")


def test_a_stripped_program_that_does_neither_is_sound(perfkit, programs, valgrind):
    words = ["env", programs / "stripped", "work", "thread"]
    assert count(perfkit, valgrind, QUICK, "--", *words)["diagnostics"] == []


def test_a_repeat_that_loses_a_child_marks_the_kept_run(perfkit, programs):
    result = count(perfkit, QUICK, "--repeat", "3", "--", programs / "static", "kill-if-second")
    assert only_finding(perfkit, result, "unfinished_process").startswith("in run 2, process ")


@pytest.fixture
def good_run(perfkit, programs):
    def make():
        assert count(perfkit, QUICK, "--", programs / "static")["diagnostics"] == []
        perfkit("valgrind", "compare", "run", "run", "--fail-above", "1")

    make()
    return make


@pytest.mark.parametrize(
    ("words", "status", "reason"),
    [
        ("-- false", 1, "exited with 1"),
        ("--timeout 0.05 -- sleep 600", 1, "timed out"),
        ("-- ./not-built", 1, "not-built"),
        ("--valgrind ./none -- true", 1, "cannot find Valgrind"),
        ("--event none -- true", 2, "no event 'none'"),
        ("--", 2, "no command"),
    ],
)
def test_after_any_failure_the_earlier_run_is_stale(perfkit, good_run, words, status, reason):
    perfkit("valgrind", "run", "-o", "run", *words.split(), status=status)
    result = perfkit.json("valgrind", "report", "run")
    assert reason in only_finding(perfkit, result, "stale_run")
    good_run()


@pytest.mark.usefixtures("good_run")
@pytest.mark.parametrize("sent", [signal.SIGTERM, signal.SIGKILL])
def test_after_a_signal_the_earlier_run_is_stale(perfkit, programs, tmp_path, sent):
    words = [COMMAND, "valgrind", "run", "-o", "run", "--", programs / "static", "serve"]
    with subprocess.Popen(words, cwd=tmp_path, stderr=subprocess.PIPE) as command:
        assert command.stderr.read(1) == b"!"
        command.send_signal(sent)
    # As an archive that keeps no empty folder would.
    for file in filter(lambda path: path.is_file(), (tmp_path / "run").rglob("*")):
        copy = tmp_path / "copy" / file.relative_to(tmp_path / "run")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
    assert "did not finish" in refusal(perfkit, "copy")


def test_a_killed_child_of_plain_valgrind_stops_a_gate(perfkit, programs, tmp_path):
    (tmp_path / "run").mkdir()
    flags = ["-q", "--tool=callgrind", "--trace-children=yes", "--vgdb=no"]
    run("valgrind", *flags, programs / "static", "kill", cwd=tmp_path / "run")
    result = perfkit.json("valgrind", "report", "run")
    assert "the file is empty" in only_finding(perfkit, result, "skipped_file")
