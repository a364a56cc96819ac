"""Small C and C++ projects, built by the real tools."""

import hashlib

from harness import need, run

# Two files share a name, one is assembly, and one includes what another program generates.
FILES = {
    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.20)
project(small C ASM)
add_compile_options(-Werror -g)
add_executable(generate generate.c)
add_custom_command(OUTPUT table.h COMMAND generate > table.h DEPENDS generate)
add_library(parts a/util.c b/util.c empty.S table.h)
target_include_directories(parts PRIVATE ${CMAKE_BINARY_DIR})
add_executable(app main.c)
target_link_libraries(app parts)
""",
    "meson.build": """project('small', 'c', default_options: ['werror=true'])
generate = executable('generate', 'generate.c')
table = custom_target(output: 'table.h', command: generate, capture: true)
parts = static_library('parts', 'a/util.c', 'b/util.c', 'empty.S', table)
executable('app', 'main.c', link_with: parts)
""",
    "Makefile": """
CFLAGS := -Werror -I. $(shell $(CC) -Werror -c -x c /dev/null -o /dev/null && echo -g)
app: main.o libparts.a
\t$(CC) -o $@ $^
libparts.a: a/util.o b/util.o empty.o
\t@echo archiving
\tar rc $@ $^
a/util.o: table.h
table.h: generate
\t./generate > $@
generate: generate.o
clean:
\trm -f app generate table.h *.o */*.o *.a
""",
    "generate.c": '#include <stdio.h>\nint main(void) { return puts("enum { kOne = 1 };") < 0; }\n',
    "parts.h": "int A(void);\nint B(void);\n",
    "a/util.c": '#include "../parts.h"\n#include "table.h"\nint A(void) { return kOne; }\n',
    "b/util.c": "int B(void) { return 1; }\n",
    "empty.S": '.section .note.GNU-stack,"",@progbits\n',
    "main.c": '#include <stdlib.h>\n#include "parts.h"\nint main(void) { return A() - B(); }\n',
}
SOURCES = {"generate.c", "a/util.c", "b/util.c", "main.c"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def configure(tool, source, compiler, *options):
    """Returns the folder of the outputs, and the commands that build and clean."""
    build, env = source / "build", {"CC": need(compiler)}
    if tool == "make":
        words = [need("make"), "-C", source, f"CC={env['CC']}"]
        return source, [*words, "-j2"], [*words, "clean"]
    if tool == "meson":
        run(need("meson"), "setup", build, source, env=env)
        return build, ["meson", "compile", "-C", build], ["ninja", "-C", build, "clean"]
    generator = {"ninja": "Ninja", "cmake": "Unix Makefiles"}[tool]
    run(need("cmake"), "-S", source, "-B", build, "-G", generator, *options, env=env)
    words = ["ninja", "-C", build] if tool == "ninja" else ["cmake", "--build", build, "-j2"]
    return build, words, ["cmake", "--build", build, "--target", "clean"]


def digests(folder):
    """Of all but the build tools' own notes."""
    notes = (".ninja_", "meson-log", "compiler_depend", "Makefile.cmake")
    return {
        path: hashlib.sha256(path.read_bytes()).digest()
        for path in folder.rglob("*")
        if path.is_file() and not any(note in path.name for note in notes)
    }


def codes(result):
    return [each["code"] for each in result["diagnostics"]]
