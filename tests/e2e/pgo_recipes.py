"""Recipes for the small programs of pgo_programs."""

import json
import os

from harness import need
from pgo_programs import RUST_MAIN, write, write_c_project

BUILD = "{compiler} -O2 {flags} main.c library.c -o {program}"


def c_recipe(folder, more="", **keys):
    write_c_project(folder)
    keys = {
        "preset": "clang",
        "compiler": os.path.basename(need("clang-22")),
        "build": BUILD,
        "program": "{out}/app",
        "train": "{program} 1000",
        "repeat": 2,
        "work": "work",
    } | keys
    lines = [f"{key} = {json.dumps(value)}\n" for key, value in keys.items() if value is not None]
    return write(folder / "app.toml", "".join(lines) + more)


def write_crate(folder, manifest=""):
    need("cargo")
    write(
        folder / "Cargo.toml", '[package]\nname = "app"\nedition = "2021"\n[workspace]\n' + manifest
    )
    write(folder / "src/main.rs", RUST_MAIN)


def titles(result):
    return [step["title"] for step in result["steps"]]
