"""The man page, and Tab in real shells."""

import contextlib
import os
import pty
import re
import select
import shutil
import subprocess

import pytest
from harness import COMMAND, SOURCE, need, run

SCRIPTS = SOURCE / "examples/cli/completions"


def commands(perfkit):
    return re.findall(r"^  (\S+(?: \S+)?)  ", perfkit("--help").stdout, re.MULTILINE)


def options(perfkit, command):
    """The names that --help lists, apart from its own."""
    text = perfkit(*command.split(), "--help").stdout
    names = re.findall(r"^  (-\S+)", text, re.MULTILINE)
    return set(",".join(names).split(",")) - {"-h", "--help", ""}


def offered(perfkit, *words):
    kind, *lines = perfkit("--complete", *words).stdout.splitlines()
    return {line.partition("\t")[0] for line in lines} if kind == "words" else kind


def test_the_man_page_has_every_command_and_option(perfkit):
    roff = perfkit("--man-page").stdout
    page = run(need("man"), "--warnings", "-l", "-", input=roff, env={"MANWIDTH": 1000})
    assert page.stderr == ""
    _, *parts = re.split(r"^   (\S.*)\n", page.stdout, flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    assert list(sections) == commands(perfkit)
    for command, text in sections.items():
        assert options(perfkit, command) <= set(re.findall(r"-[-\w]+", text)), command


def test_every_command_and_option_is_offered(perfkit):
    assert "store put" in commands(perfkit)
    for command in commands(perfkit):
        *group, last = command.split()
        assert last in offered(perfkit, *group, "")
        names = offered(perfkit, *group, last, "-")
        assert names - {"--", "--help"} == options(perfkit, command)


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        (["help", "summ"], {"summarize"}),
        (["--v"], {"--version"}),
        (["nonsense", ""], set()),
        (["summarize", "--by", "m"], {"macro", "module"}),
        (["summarize", "--top", ""], set()),
        (["summarize", "--top", "3", ""], "files"),
        (["summarize", "--json", ""], "files"),
        (["summarize", "a=b"], "files"),
        (["summarize", "--", "-"], "files"),
        (["valgrind", "run", "--output="], "folders"),
        (["valgrind", "run", "--", "ls", "-o", ""], "command"),
    ],
)
def test_what_is_offered(perfkit, words, answer):
    assert offered(perfkit, *words) == answer


# Each starts the shell with perfkit's completion, and has Ctrl-T print the line between << and >>.
def start_bash(home):
    (home / ".bashrc").write_text(f"""
        source /usr/share/bash-completion/bash_completion
        source '{SCRIPTS}/perfkit.bash'
        bind -x '"\\C-t": printf "<""<%s>>" "$READLINE_LINE"'
        PS1='ready '
    """)
    return [need("bash"), "-i"]


def start_zsh(home):
    shutil.copy(SCRIPTS / "perfkit.zsh", home / "_perfkit")
    (home / ".zshrc").write_text("""
        fpath=(~ $fpath); autoload compinit; compinit -u -D
        show() { printf '<''<%s>>' $BUFFER }; zle -N show; bindkey '^T' show
        PS1='ready '
    """)
    return [need("zsh"), "-i"]


def start_fish(home):
    # Without this folder, fish starts to index every man page in the background.
    (home / ".local/share/fish/generated_completions").mkdir(parents=True)
    setup = f"""
        source '{SCRIPTS}/perfkit.fish'
        set fish_autosuggestion_enabled 0
        bind \\ct 'printf "<""<%s>>" (commandline)'
        function fish_prompt; echo 'ready '; end
    """
    return [need("fish"), "-i", "-C", setup]


def read_until(terminal, pattern):
    text = ""
    while not (match := re.search(pattern, text)):
        assert select.select([terminal], [], [], 60)[0], text
        text += os.read(terminal, 4096).decode(errors="replace")
    return match


@contextlib.contextmanager
def terminal_running(words, home, folder):
    terminal, theirs = pty.openpty()
    env = {"HOME": home, "TERM": "xterm", "PATH": f"{COMMAND.parent}:{os.environ['PATH']}"}
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    with subprocess.Popen([need("setsid"), "-c", *words], env=env, cwd=folder, **streams) as shell:
        try:
            os.close(theirs)
            read_until(terminal, "ready ")
            yield terminal
        finally:
            shell.kill()
            os.close(terminal)


@pytest.mark.parametrize("start", [start_bash, start_zsh, start_fish])
@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("summ", "summarize"),
        ("rend", "render"),
        ("render fl", "render flamegraph"),
        ("summarize --rec", "summarize --recover"),
        ("summarize --by th", "summarize --by thread"),
        ("summarize --by=th", "summarize --by=thread"),
        ("summarize --top od", "summarize --top od"),
        ("summarize odd", r"summarize odd\ name.sz"),
        ("render trace --output=odd", r"render trace --output=odd\ name.sz"),
        ("valgrind run -o o", "valgrind run -o out"),
        ("valgrind run -- perfkit summ", "valgrind run -- perfkit summarize"),
    ],
)
def test_tab(tmp_path, start, typed, completed):
    home, folder = tmp_path / "home", tmp_path / "folder"
    home.mkdir()
    (folder / "out").mkdir(parents=True)
    (folder / "odd name.sz").touch()
    with terminal_running(start(home), home, folder) as terminal:
        os.write(terminal, f"perfkit {typed}\t\x14".encode())
        assert read_until(terminal, "<<(.*)>>")[1].rstrip(" /") == f"perfkit {completed}"
