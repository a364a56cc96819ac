"""Self-profiles of a real crate, recorded on this machine."""

import struct
from pathlib import Path

from workbench import Workbench, run

DEFAULT_EVENTS = "default"
ALL_EVENTS = "default,args,query-cache-hit"

MANIFEST = """
[package]
name = "subject"
version = "0.0.0"
edition = "2021"

[lib]
path = "lib.rs"

[dependencies]
regex-syntax = "=0.6.27"

[workspace]
"""

EVENTS_TAG = 0
HEADER_BYTES = 8
RECORD_BYTES = 32
THREAD_ID_THIRD_BYTE = 18
PAGE_BYTES = 256 * 1024


def record(events: str, path: Path) -> None:
    folder = path.parent
    (folder / "Cargo.toml").write_text(MANIFEST)
    (folder / "lib.rs").touch()
    flags = [f"-Zself-profile={folder / 'recorded'}", f"-Zself-profile-events={events}"]
    build = ["cargo", "rustc", "-q", "-p", "regex-syntax", "--"]
    run(*build, *flags, env={"RUSTC_BOOTSTRAP": "1"}, cwd=folder)
    next((folder / "recorded").iterdir()).rename(path)


def repeat(original: Path, times: int, path: Path) -> None:
    """Writes the profile with its events `times` over, each copy on threads of its own."""
    data = original.read_bytes()
    events = bytearray()
    offset = HEADER_BYTES
    while offset < len(data):
        tag, length = struct.unpack_from("<BI", data, offset)
        offset += 5 + length
        if tag == EVENTS_TAG:
            events += data[offset - length : offset]
    del events[:HEADER_BYTES]

    with path.open("wb") as output:
        output.write(data)
        for copy in range(1, times):
            events[THREAD_ID_THIRD_BYTE::RECORD_BYTES] = bytes([copy]) * (
                len(events) // RECORD_BYTES
            )
            for start in range(0, len(events), PAGE_BYTES):
                page = events[start : start + PAGE_BYTES]
                output.write(struct.pack("<BI", EVENTS_TAG, len(page)) + page)


def profile(bench: Workbench, events: str = DEFAULT_EVENTS) -> Path:
    """About 16 MB with the default events and 180 MB with all, times the bench's scale."""
    name = events.replace(",", "+")
    usual = bench.made_once(f"{name}.mm_profdata", lambda path: record(events, path))
    if bench.scale == 1:
        return usual
    larger = f"{name}-x{bench.scale}.mm_profdata"
    return bench.made_once(larger, lambda path: repeat(usual, bench.scale, path))
