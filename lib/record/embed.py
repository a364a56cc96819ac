"""embed.py FILE SOURCE FUNCTION: writes FUNCTION, which gives the bytes of FILE, as C++."""

import sys
from pathlib import Path

file, source, function = sys.argv[1:]
content = Path(file).read_bytes()
literal = "".join(f"\\{byte:o}" for byte in content)
Path(source).write_text(
    '#include "record/stopwatch.h"\n'
    f'std::string_view perfkit::{function}() {{ return {{"{literal}", {len(content)}}}; }}\n'
)
