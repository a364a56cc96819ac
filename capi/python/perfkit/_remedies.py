"""Remedies in Python's words."""

from . import _abi
from ._errors import Remedy

_KEYWORDS = {number: keyword for keyword, (number, _) in _abi.OPTIONS.items()}


def _argument(keyword: str, value: str) -> str:
    match _abi.OPTIONS[keyword][1], value.partition("="):
        case "flag", _:
            return f"{keyword}={value != 'false'}"
        case "list", _:
            return f'{keyword}=["{value}"]' if value else f"{keyword}=[...]"
        case "pairs", (name, "=", item):
            return f'{keyword}={{"{name}": {item}}}'
        case "text" | "path" | "word", _ if value:
            return f'{keyword}="{value}"'
    return f"{keyword}={value or '...'}"


def worded(form: int, option: int, value: str) -> tuple[str, Remedy | None]:
    """The words for a remedy of the library, and the remedy itself if it is a keyword."""
    if form == _abi.REMEDIES["open_as_set"]:
        return ", and opens with open_set", None
    if option not in _KEYWORDS:  # Of a library newer than the package.
        return f"option {option}", None
    keyword = _KEYWORDS[option]
    words = {
        _abi.REMEDIES["advice"]: f"pass {_argument(keyword, value)}",
        _abi.REMEDIES["setting"]: _argument(keyword, value),
        _abi.REMEDIES["turned_off"]: _argument(keyword, "false"),
    }
    return words.get(form, f"`{keyword}`"), Remedy(keyword, value)
