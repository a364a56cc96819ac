"""embed.py PROGRAM SOURCE: writes StopwatchProgram, which gives the bytes of PROGRAM, as C++."""

import sys
from pathlib import Path

program, source = map(Path, sys.argv[1:])
content = program.read_bytes()
literal = "".join(f"\\{byte:o}" for byte in content)
source.write_text(
    '#include "record/stopwatch.h"\n'
    f'std::string_view perfkit::StopwatchProgram() {{ return {{"{literal}", {len(content)}}}; }}\n'
)
