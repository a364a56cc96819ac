"""Finds the licences of what a wheel bundles, in the system packages that it came from."""

import re
import subprocess
from pathlib import Path

# These are compiled into the library, so no file of the wheel shows them.
HEADER_PACKAGES = ["libsimdjson-dev", "libtomlplusplus-dev", "nlohmann-json3-dev"]
COMMON_LICENCES = "/usr/share/common-licenses"


def _package_of(bundled: Path) -> str:
    """auditwheel calls its copy of libzstd.so.1.5.4 libzstd-1a2b3c4d.so.1.5.4."""
    name = re.sub(r"-[0-9a-f]{8}\.so", ".so", bundled.name)
    return subprocess.check_output(["dpkg-query", "-S", f"*/{name}"], text=True).split(":")[0]


def licences_of(libraries: list[Path]) -> dict[str, bytes]:
    """By a name for each file. Debian's notices refer to common texts, which are added."""
    found = {}
    for package in {*map(_package_of, libraries), *HEADER_PACKAGES}:
        notice = Path("/usr/share/doc", package, "copyright")
        if package in HEADER_PACKAGES and not notice.exists():
            continue  # Its feature is not built in.
        text = found[f"{package}.txt"] = notice.read_bytes()
        for name in re.findall(rf"{COMMON_LICENCES}/([\w.-]*\w)", text.decode()):
            found[f"common/{name}"] = Path(COMMON_LICENCES, name).read_bytes()
    return found
