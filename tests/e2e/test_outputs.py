"""Where results go: descriptors, URLs and terminals."""

import contextlib
import os
import pty
import socket
import subprocess

import pytest
from harness import COMMAND, need, run
from made_profile import MadeProfile

FOLDED = "rustc 0\nrustc;work 5000\n"


def one_event(path, label):
    made = MadeProfile()
    made.event(made.string("Query"), made.string(label), 0, 0, 5000)
    return made.write(path)


@pytest.fixture
def shell(tmp_path):
    """Runs a script in which `fold` writes FOLDED to the output that follows it."""
    one_event(tmp_path / "in", "work")

    def call(script, **options):
        fold = 'fold() { "$0" render folded in -o "$1"; }'
        return run("bash", "-ec", f"{fold}\n{script}", COMMAND, cwd=tmp_path, **options)

    return call


@pytest.mark.parametrize(
    "call",
    [
        "/dev/stdout >>log",
        "/dev/stderr 2>>log",
        "/dev/fd/7 7>>log",
        "/proc/self/fd/7 7>>log",
        "/proc/thread-self/fd/7 7>>log",
        "/proc/$$/fd/7 7>>log",
        "link 2>>log",
    ],
)
def test_an_open_descriptor_is_appended_to(shell, tmp_path, call):
    shell(f"echo before >log; ln -s /dev/stderr link; fold {call}; echo after >>log")
    assert (tmp_path / "log").read_text() == f"before\n{FOLDED}after\n"


def test_a_descriptor_keeps_its_position_and_may_be_a_socket(shell, tmp_path):
    shell("{ echo before >&7; fold /dev/fd/7; echo after >&7; } 7>log")
    assert (tmp_path / "log").read_text() == f"before\n{FOLDED}after\n"
    ours, theirs = socket.socketpair()
    with ours, theirs:
        shell(f"fold /dev/fd/{theirs.fileno()}", pass_fds=[theirs.fileno()])
        assert ours.recv(100).decode() == FOLDED


def test_a_descriptor_that_cannot_take_the_output_is_refused(shell, tmp_path):
    (tmp_path / "log").write_text("kept")
    assert "not open for writing" in shell("fold /dev/stdin <log", status=1).stderr
    assert "is not open" in shell("fold /dev/fd/3 3>&-", status=2).stderr
    (tmp_path / "a.fdata").write_text("1 main 0 1 main 4 0 1\n")
    shell('"$0" bolt merge a.fdata -o /dev/fd/7 --delete-inputs 7>>log', status=2)
    assert (tmp_path / "a.fdata").exists()
    assert (tmp_path / "log").read_text() == "kept"


@pytest.mark.parametrize(
    "call",
    [
        "render folded in -o {}",
        "bolt merge a.fdata -o {}",
        "record -o {} -- true",
        "valgrind run -o {} --no-cache-sim -- true",
    ],
)
def test_an_output_may_be_a_file_url_and_no_other(perfkit, tmp_path, call):
    if "valgrind" in call:
        need("valgrind")
    one_event(tmp_path / "in", "work")
    (tmp_path / "a.fdata").write_text("1 main 0 1 main 4 0 1\n")
    for url in ("s3://b/out", "ftp://b/out", "file://out"):
        assert "--output: " in perfkit(*call.format(url).split(), status=2).stderr
    perfkit(*call.format((tmp_path / "o t").as_uri()).split())
    assert sorted(os.listdir(tmp_path)) == ["a.fdata", "in", "o t"]


def on_terminal(*words):
    ours, theirs = pty.openpty()
    shown = b""
    with subprocess.Popen([COMMAND, *words], stdout=theirs, env={"TERM": "xterm"}) as child:
        os.close(theirs)
        with open(ours, "rb", 0) as terminal, contextlib.suppress(OSError):  # EIO at the end.
            while piece := terminal.read(1 << 16):
                shown += piece
    assert child.returncode == 0
    return shown.decode()


@pytest.mark.parametrize(
    "call",
    [
        "summarize --format csv",
        "events --format csv",
        "summarize --json",
        "render folded -o -",
        "render folded -o /dev/stdout",
    ],
)
def test_a_name_cannot_steer_a_terminal(tmp_path, call):
    shown = on_terminal(*call.split(), one_event(tmp_path / "in", "é\x1b[31mred\x1b[0m\a\x9b2J"))
    assert "é" in shown
    assert "31mred" in shown
    assert set(shown).isdisjoint("\x1b\a\x9b")


def test_headings_stay_bold_and_piped_csv_stays_exact(perfkit, tmp_path):
    path = one_event(tmp_path / "in", "a\x1bb")
    assert on_terminal("summarize", path).startswith("\x1b[1mLabel")
    assert "a\x1bb" in perfkit("summarize", path, "--format", "csv").stdout


def test_a_merge_to_standard_output_by_name_prints_nothing_else(shell, tmp_path):
    (tmp_path / "a.fdata").write_text("1 main 0 1 main 4 0 1\n")
    shell('"$0" bolt merge a.fdata -o /dev/stdout >out')
    assert (tmp_path / "out").read_text() == "1 main 0 1 main 4 0 1\n"
