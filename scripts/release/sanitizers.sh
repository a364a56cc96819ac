# shellcheck shell=bash
# Steps of ./dev check-release that run under clang's sanitizers.

release_step_threads() {
  need_test_tools
  build_instrumented threads thread '' -Doptimization=0 -- tests/unit_tests
  CI=true meson test -C build/threads --no-rebuild --suite unit
}

# Each target goes on from what it found in earlier runs, which stays in build/fuzz.
release_step_fuzz() {
  local seeds name
  build_with_fuzzers fuzzers 1
  for seeds in tests/fuzz/corpus/*; do
    name=${seeds##*/}
    say "fuzzing $name"
    mkdir -p "build/fuzz/$name"
    "build/fuzzers/tests/fuzz/${name}_fuzzer" "-max_total_time=${PERFKIT_FUZZ_SECONDS:-20}" \
      -timeout=20 -max_len=4096 -entropic_scale_per_exec_time=1 -dict=tests/fuzz/numbers.dict \
      -verbosity=0 -print_final_stats=1 "-artifact_prefix=build/fuzz/$name-" \
      "build/fuzz/$name" "$seeds"
  done
}
