# shellcheck shell=bash
# ./dev docs: a reference for each language, from the public headers and the bindings.

# reference_with_doxygen FOLDER TITLE SETTING...
reference_with_doxygen() {
  printf '%s\n' "@INCLUDE = scripts/reference/Doxyfile" "HTML_OUTPUT = $1" \
    "PROJECT_NAME = \"$2\"" "${@:3}" | doxygen -
}

run_docs() {
  local c_headers="include/perfkit/perfkit.h include/perfkit/arrow_abi.h include/perfkit/valgrind/regions.h"
  need_packages doxygen python3-venv
  need_python_tools docs
  rm -rf build/docs
  mkdir -p build/docs
  reference_with_doxygen cpp "perfkit for C++" "INPUT = include" "EXCLUDE = $c_headers"
  reference_with_doxygen c "perfkit for C" "INPUT = $c_headers" "OPTIMIZE_OUTPUT_FOR_C = YES"

  build_for_tests -- capi/libperfkit-c.so.1 # The package loads it.
  # Before Python 3.12, pdoc warns of every key that a TypedDict inherits, but lists it rightly.
  PERFKIT_LIBRARY=$PWD/build/test/capi/libperfkit-c.so.1 PYTHONPATH=capi/python \
    python3 -B -W "ignore:Cannot determine where" -m pdoc --no-show-source \
    -o build/docs/python perfkit
  if has_rust_tools; then
    PERFKIT_SKIP_LIBRARY=1 RUSTDOCFLAGS=-Dwarnings cargo doc -q --no-deps --all-features \
      --manifest-path capi/rust/Cargo.toml --target-dir build/lint/cargo
    cp -r build/lint/cargo/doc build/docs/rust
  fi
  say "open cpp/index.html, c/index.html, python/index.html or rust/perfkit/index.html in build/docs"
}
