"""Writes a C test that gives each pointer of each function a null, and each handle a wrong one.

It follows the header, so a new function is tested without being listed anywhere.
"""

import re
import sys
from pathlib import Path

from c_header import HEADER, functions

MAY_BE_NULL = {
    "options": "perfkit_(?!options_)",
    "error": "",
    "length": "",
    "context": "",
    "destroy": "",
    "progress": "",
    "output": "",
    "token": "perfkit_options_set_token",
    "name": "perfkit_source_from_bytes",
    "backend": "",
    "artifact": "perfkit_store_list",
    "benchmark": "perfkit_store_list",
    "base": "perfkit_render_",
    "result": "perfkit_(render_|history_export)",
    "path": "perfkit_pgo_",
    "base_path": "perfkit_pgo_",
    "change_path": "perfkit_pgo_",
}

# Sound values by the function and parameter, then by name, and then by type.
SOUND = {
    "perfkit_options_set_flag option": "PERFKIT_OPTION_RECOVER",
    "perfkit_options_set_integer option": "PERFKIT_OPTION_TOP",
    "perfkit_options_set_real option": "PERFKIT_OPTION_METRIC",
    "perfkit_options_set_text option": "PERFKIT_OPTION_TITLE",
    "perfkit_options_add_text option": "PERFKIT_OPTION_EXCLUDE",
    "perfkit_store_put_many failures": "(void*)room",
    "perfkit_pgo_show path": "NULL",
    "perfkit_pgo_compare base_path": "NULL",
    "perfkit_pgo_compare change_path": "NULL",
    "size_t index": "0",
    "size_t row": "0",
    "uint64_t offset": "0",
    "const char* profile": '"check"',
    "const char* scenario": '"full"',
    "const char* backend": "NULL",
    "const char*": '"rows"',
    "const char* const*": '(const char*[]){"true"}',
    "const perfkit_source* const*": "(const perfkit_source*[]){all.source}",
    "const perfkit_id* const*": "(const perfkit_id*[]){all.id}",
    "const perfkit_column* const*": "(const perfkit_column*[]){&column}",
    "const perfkit_store_callbacks*": "&callbacks",
    "perfkit_column*": "&column",
    "perfkit_error**": "&caught",
    "perfkit_write_fn": "write_nothing",
    "perfkit_take_fn": "take_nothing",
    "perfkit_destroy_fn": "NULL",
    "perfkit_progress_fn": "NULL",
    "perfkit_output_fn": "NULL",
    "perfkit_listing*": "NULL",
    "const perfkit_error*": "NULL",
    "perfkit_error*": "NULL",
}

NEED_DRIVERS = {
    f"perfkit_{name}"
    for name in ("record", "valgrind_run", "merge_pgo", "merge_bolt", "pipeline_run", "doctor")
} | {"perfkit_pgo_show", "perfkit_pgo_compare"}

START = """
#include "handles.h"

static int32_t write_nothing(void* context, const void* bytes, size_t size) {
  return context || bytes || size;
}

static int32_t take_nothing(void* context, size_t index, perfkit_profile* p, perfkit_error* e) {
  return context || index || p || e;
}

static void check_function_arguments(handles all) {
  perfkit_column column = column_named(all.table, "label");
  const perfkit_store_callbacks callbacks = {.size = sizeof callbacks};
  void* room[8];
"""

END = """}

void test_null_and_wrong_arguments_are_refused(void) {
  handles all = make_handles();
  check_function_arguments(all);
  free_handles(&all);
}
"""


def handle_kind(parameter):
    found = re.fullmatch(r"(?:const )?perfkit_(\w+)\*", parameter.type)
    return found[1] if found and found[1] not in ("column", "store_callbacks") else None


def sound(function, parameter):
    for key in (f"{function.name} {parameter.name}", " ".join(parameter), parameter.type):
        if key in SOUND:
            return SOUND[key]
    if kind := handle_kind(parameter):
        return f"all.{kind}"
    return "(void*)room" if parameter.type.endswith("*") else "1"


def faults(function, parameter):
    """Each bad value for a parameter, with what the message must say."""
    may_be_null = re.match(MAY_BE_NULL.get(parameter.name, "(?!)"), function.name)
    if parameter.type.endswith(("*", "_fn")) and not may_be_null:
        yield "NULL", "` is null"
    if kind := handle_kind(parameter):
        yield f"(void*)all.{'token' if kind == 'id' else 'id'}", "handle of another kind"


def checks(function):
    is_fallible = function.parameters and function.parameters[-1].type == "perfkit_error**"
    for parameter in function.parameters:
        for value, words in faults(function, parameter):
            values = [value if p is parameter else sound(function, p) for p in function.parameters]
            call = f"{function.name}({', '.join(values)})"
            if function.name in NEED_DRIVERS:
                yield f'if (perfkit_has_feature("drivers")) REFUSES({call}, "{words}");'
            elif function.name == "perfkit_listing_add" and parameter.name == "key":
                continue  # Only a store's callback has a listing.
            elif is_fallible:
                yield f'REFUSES({call}, "{words}");'
            elif function.name == "perfkit_error_new":
                yield f"perfkit_error_free({call});"
            elif function.result == "const char*":
                yield f'CHECK(equal({call}, ""));'
            else:
                yield f"{call};" if function.result == "void" else f"CHECK({call} <= 0);"


if __name__ == "__main__":
    lines = [f"  {line}\n" for each in functions(HEADER.read_text()) for line in checks(each)]
    Path(sys.argv[1]).write_text(START + "".join(lines) + END)
