"""Checks the rules of docs/architecture.md that no compiler does. Run it at the top of a tree."""

import lzma
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each includes only itself and those before it.
LAYERS = [
    *("base", "model", "process", "parsers"),
    *("analysis/events", "analysis/graph", "analysis/dialects", "analysis/summary"),
    *("analysis/compare", "analysis/costs", "analysis/build", "analysis/history"),
    *("analysis/results", "analysis"),
    *("render", "storage", "valgrind", "record", "pgo"),
]
# A folder that only the other folder may include.
HIDDEN = {
    "parsers/measureme/": "parsers/",
    "analysis/dialects/clang/": "analysis/dialects/",
    "analysis/dialects/rustc/": "analysis/dialects/",
}
DIALECTS = Path("lib/analysis/dialects")
# Its strings are labels too, beside those that the dialects name.
RECORDING = Path(__file__).parent.parent / "examples/demo/recording.mm_profdata.xz"

INCLUDE = re.compile(r'^\s*#\s*include\s+"([^"]+)"')
STRING_OR_COMMENT = re.compile(r"""//.*|'(?:\\.|[^'\\])'|"((?:\\.|[^"\\])*)\"""")
# A lone word such as "link" may be anyone's.
LABEL = re.compile(r"[A-Za-z]\w*_\w+|[A-Z][a-z]+([A-Z][a-z]+)+")


def sources(*folders: str | Path) -> Iterator[Path]:
    for folder in folders:
        found = sorted(Path(folder).rglob("*"))
        yield from (path for path in found if path.suffix in (".c", ".cc", ".h", ".js"))


def lines_of(path: Path) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(path.read_text().splitlines(), 1):
        yield f"{path}:{number}", line


def strings_in(line: str) -> list[str]:
    return [] if INCLUDE.match(line) else STRING_OR_COMMENT.findall(line)


def layer_of(header: str) -> str | None:
    """For a path under lib/ or include/."""
    path = header.replace("perfkit/cargo/", "record/").removeprefix("perfkit/")
    return next((layer for layer in LAYERS if path.startswith(f"{layer}/")), None)


def fault_in_library(source: str, header: str) -> str | None:
    layer, included = layer_of(source), layer_of(header)
    if layer is None or included is None:
        return None
    is_public = header.startswith("perfkit/")
    if source.startswith("perfkit/") and not is_public:
        return "a public header includes public ones only"
    for hidden, owner in HIDDEN.items():
        if header.startswith(hidden) and not source.startswith(owner):
            return f"{hidden} is for {owner} alone"
    # Public headers are not split further than their layer's top folder.
    is_own = is_public and layer.startswith(included)
    if LAYERS.index(included) > LAYERS.index(layer) and not is_own:
        return f"{included} comes after {layer}"
    return None


def wrong_includes() -> Iterator[str]:
    for path in sources("lib", "include", "capi", "examples"):
        top, inner = path.parts[0], Path(*path.parts[1:]).as_posix()
        if top == "lib" and layer_of(inner) is None and path.parent != Path("lib/pch"):
            yield f"{path}: its folder is not among the layers"
        for place, line in lines_of(path):
            if not (include := INCLUDE.match(line)):
                continue
            if top in ("lib", "include"):
                fault = fault_in_library(inner, include[1])
            else:
                is_private = Path("lib", include[1]).exists() or "../lib/" in include[1]
                fault = f"{top}/ includes public headers only" if is_private else None
            if fault:
                yield f"{place}: includes {include[1]}, but {fault}"


def stray_labels() -> Iterator[str]:
    recorded = re.findall(rb"\xff(\w+)(?=\xff)", lzma.decompress(RECORDING.read_bytes()))
    known = {label.decode() for label in recorded}
    own = {path for path in sources(DIALECTS) if path.parent != DIALECTS}
    known |= {text for path in own for _, line in lines_of(path) for text in strings_in(line)}
    labels = set(filter(LABEL.fullmatch, known))
    for path in sorted(set(sources("lib", "include", "capi", "examples/cli")) - own):
        for place, line in lines_of(path):
            for label in labels.intersection(strings_in(line)):
                yield f'{place}: "{label}" is a compiler\'s label, and belongs in {DIALECTS}/'


if __name__ == "__main__":
    faults = [*wrong_includes(), *stray_labels()]
    sys.exit("\n".join(faults) or None)
