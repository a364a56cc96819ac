"""Compares a build of libperfkit-c with the ABI that is promised.

After adding to the ABI, promise the additions too:

    python3 tests/capi/abi.py build/test/capi/libperfkit-c.so.1
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from c_header import HEADER, constants

BASELINE = Path(__file__).resolve().parent / "baseline"

# Nothing in a dump depends on the machine, the folder or the libraries that were linked.
ABIDW = [
    "abidw",
    "--drop-private-types",
    "--exported-interfaces-only",
    "--no-architecture",
    "--no-comp-dir-path",
    "--no-corpus-path",
    "--no-elf-needed",
    "--no-parameter-names",
    "--no-show-locs",
    "--short-locs",
]


def dump(library, header=HEADER):
    # abidw takes a type as public if its file has the name of any in this folder.
    with tempfile.TemporaryDirectory() as public:
        shutil.copy(header, public)
        words = [*ABIDW, "--headers-dir", public, library]
        text = subprocess.run(words, check=True, capture_output=True, text=True).stdout
    # Without debug information only names are compared, and any change of a type would pass.
    if "name='text_lengths'" not in text:
        raise ValueError(f"{library} has no debug information")
    return text


def breaks(library, header=HEADER):
    """What would stop a program that was built against the baseline. Empty if nothing would."""
    with tempfile.NamedTemporaryFile("w") as candidate:
        candidate.write(dump(library, header))
        candidate.flush()
        words = ["abidiff", "--no-added-syms", BASELINE / "libperfkit-c.abi", candidate.name]
        compared = subprocess.run(words, check=False, capture_output=True, text=True)
    # A changed layout does not set abidiff's bit for "incompatible", so any status counts.
    report = f"abidiff: {compared.stdout}{compared.stderr}" if compared.returncode else ""
    # No function's type names the constants, so abidiff does not see them.
    promised = (BASELINE / "constants.txt").read_text().splitlines()
    kept = constants(header.read_text())
    return report + "".join(f"no longer holds: {line}\n" for line in promised if line not in kept)


if __name__ == "__main__":
    (BASELINE / "libperfkit-c.abi").write_text(dump(sys.argv[1]))
    (BASELINE / "constants.txt").write_text("\n".join(constants(HEADER.read_text())) + "\n")
