"""The options' constants in perfkit.h, and the table by which the C layer checks a setter."""

import itertools
import textwrap

from .layout import WIDTH, joined, notice
from .table import Option, Table

START = f"  /* {notice('capi/options.toml')} */\n"
END = "  /* End of the generated part. */\n"


def _comment(option: Option, table: Table) -> list[str]:
    kind = option.c_type + {"duration": " in milliseconds", "pairs": ' of "NAME=VALUE"'}.get(
        option.type, ""
    )
    if option.words:
        kind += f" ({table.words[option.words].quoted()})"
    text = f"{kind}: {option.doc}"
    lines = textwrap.wrap(text, WIDTH - 3, initial_indent="  /* ", subsequent_indent="   * ")
    return [*lines[:-1], lines[-1] + " */"]


def with_constants(header: str, table: Table) -> str:
    constants = {option.name: option.constant for option in table.options}
    lines = []
    for group, options in itertools.groupby(table.options, lambda option: option.group):
        also = "".join(f", and {constants[name]}" for name in table.also.get(group, "").split())
        lines += ["", f"  /* [{group}]{also} */", ""]
        for option in options:
            lines += [*_comment(option, table), f"  {option.constant} = {option.number},"]
    lines[-1] = lines[-1].removesuffix(",")  # C89 and C++98 allow no comma there.
    before, after = header[: header.index(START)], header[header.index(END) :]
    return before + START + joined([*lines, ""]) + after


def option_table(table: Table) -> str:
    entries = joined(
        f'    {{{each.constant}, "{each.name}", OptionType::k{each.c_type.title()}}},'
        for each in table.options
    )
    return f"""\
// {notice("capi/options.toml")}
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "boundary.h"

namespace perfkit::capi {{

enum class OptionType : uint8_t {{ kFlag, kInteger, kReal, kText, kList }};

struct OptionEntry {{
  int32_t option;
  std::string_view name;
  OptionType type;
}};

inline constexpr auto kOptionTable = std::to_array<OptionEntry>({{
{entries}}});

}}  // namespace perfkit::capi
"""
