# shellcheck shell=bash
# The step of ./dev check-release for the tests that skip themselves without PERFKIT_SLOW_TESTS=1.

release_step_slow_tests() {
  local files
  run_test --list >/dev/null # Only installs the tools and builds.
  export PERFKIT_SLOW_TESTS=1
  if grep -rq --include='*.cc' --include='*.h' PERFKIT_SLOW_TESTS tests; then
    meson test -C build/test --no-rebuild --suite unit
  fi
  mapfile -t files < <(grep -l PERFKIT_SLOW_TESTS tests/e2e/test_*.py)
  release_pytest "${files[@]}"
}
