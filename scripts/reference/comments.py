"""Prints a public header with its plain comments marked as Doxygen's."""

import re
import sys
from pathlib import Path

ON_ITS_OWN = re.compile(r"^(?: *//.*\n)+\n?|^ */\*(?s:.*?)\*/\n\n?", re.M)
AFTER_CODE = re.compile(r"([;,] +/)([/*]) ")


def marked(found: re.Match[str]) -> str:
    """One that stands apart from any declaration is about the file."""
    comment = re.sub(r"[@\\#%]|<(?=\w+>)", r"\\\g<0>", found[0])
    comment = re.sub(r"^( */)([/*])", r"\1\2\2", comment, flags=re.M)
    if found.start() == 0 or comment.endswith("\n\n"):
        return re.sub(r"///|/\*\*", r"\g<0> @file\\ilinebr", comment, count=1)
    return comment


text = Path(sys.argv[1]).read_text()
print(ON_ITS_OWN.sub(marked, AFTER_CODE.sub(r"\1\2\2< ", text)), end="")
