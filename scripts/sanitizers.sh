# shellcheck shell=bash disable=SC2154
# Builds under clang's sanitizers, for ./dev.

# build_instrumented NAME SANITIZERS COMPILER_FLAGS OPTION... [-- TARGET...]
build_instrumented() {
  need_packages "${core_packages[@]}" "${feature_packages[@]}" \
    clang-22 libclang-rt-22-dev llvm-22 libgmock-dev libgtest-dev
  CC=clang-22 CXX=clang++-22 build "$1" -Ddebug=false "-Db_sanitize=$2" -Db_lundef=false \
    "-Dcpp_args=-gline-tables-only -fno-sanitize-recover=all $3" \
    -Dtests=enabled -Dnetwork=enabled -Ddrivers=enabled -Dclang_traces=enabled \
    -Dexamples=disabled -Dcapi=false "${@:4}"
}

# build_with_fuzzers NAME OPTIMIZATION. The unit tests and the fuzzers share one library.
build_with_fuzzers() {
  build_instrumented "$1" address,undefined '-D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link' \
    "-Doptimization=$2" -Dfuzzers=true
}

run_sanitize() {
  need_test_tools
  build_with_fuzzers sanitize 0 # Optimizing takes far longer than it saves these tests.
  meson test -C build/sanitize --no-rebuild --print-errorlogs "$@"
}
