"""What every end-to-end test needs: the built command, other tools, and the optional corpus."""

import functools
import importlib
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PERFKIT_BUILD_DIR", SOURCE / "build/test"))
TOOLS = Path(os.environ.get("PERFKIT_TOOLS", SOURCE / "build/tools"))
COMMAND = BUILD / "examples/cli/perfkit"
CORPUS = SOURCE.parent / "shared/corpus"


def missing(what):
    """A missing tool fails the test under CI, and skips it elsewhere."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed", allow_module_level=True)


def need(program):
    return shutil.which(program) or missing(program)


def need_module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        return missing(f"the Python module {name}")


def run(*words, status=0, env=None, **options):
    """Runs a program to its end and checks its exit status, unless that is None."""
    options.setdefault("text", True)
    options.setdefault("timeout", 600)
    if options["text"]:
        options.setdefault("errors", "surrogateescape")
    result = subprocess.run(
        [word if isinstance(word, bytes) else str(word) for word in words],
        env=os.environ | {name: str(value) for name, value in (env or {}).items()},
        capture_output=True,
        check=False,
        **options,
    )
    assert status in (None, result.returncode), (
        f"{words} exited with {result.returncode}\n{result.stdout[-2000:]}\n{result.stderr[-4000:]}"
    )
    return result


@functools.cache
def commands():
    """Such as "diff" and "store put"."""
    return re.findall(r"^  (\w+(?: \w+)?)  ", run(COMMAND, "--help").stdout, re.M)


@functools.cache
def flags_of(command):
    names = re.findall(r"^  (-\S+)", run(COMMAND, *command.split(), "--help").stdout, re.M)
    return set(",".join(names).split(","))


class Perfkit:
    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *words, **options):
        options.setdefault("cwd", self.folder)
        return run(COMMAND, *words, **options)

    def json(self, *words, **options):
        """The parsed result of the same call with --json."""
        at = words.index("--") if "--" in words else len(words)
        return json.loads(self(*words[:at], "--json", *words[at:], **options).stdout)
