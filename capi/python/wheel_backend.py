"""meson-python, and then auditwheel, which copies the libraries that ours needs into the wheel.

They cannot be linked in instead: distributions' static archives are not position-independent.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from shutil import move
from typing import Any

import mesonpy
from mesonpy import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
)

from bundled_licences import licences_of

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
]


def _run(module: str, *words: str | Path) -> None:
    subprocess.run([sys.executable, "-m", module, *words], check=True)


def _add_licences(wheel: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        _run("wheel", "unpack", "--dest", folder, wheel)
        (top,) = Path(folder).iterdir()
        (metadata,) = top.glob("*.dist-info")
        try:
            licences = licences_of(list(top.glob("perfkit.libs/*")))
        except (OSError, subprocess.CalledProcessError) as error:
            # Installing for oneself needs none, and must work on any system.
            print(
                f"warning: do not pass this wheel on, as it lacks licences: {error}",
                file=sys.stderr,
            )
            return
        for name, text in licences.items():
            path = metadata / "licenses/bundled" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text)
        _run("wheel", "pack", "--dest-dir", wheel.parent, top)


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder, mesonpy.build_wheel(folder, config_settings, metadata_directory))
        # meson-python takes the library for an extension module, which would suit one Python only.
        _run("wheel", "tags", "--remove", "--python-tag=py3", "--abi-tag=none", built)
        (retagged,) = Path(folder).iterdir()
        repaired = Path(folder, "repaired")
        _run("auditwheel", "repair", "--wheel-dir", repaired, retagged)
        (wheel,) = repaired.iterdir()
        _add_licences(wheel)
        (wheel,) = repaired.iterdir()
        move(wheel, Path(wheel_directory, wheel.name))
        return wheel.name
