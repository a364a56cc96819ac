# shellcheck shell=bash
# The step of ./dev check-release that builds the reference, and looks for a comment of each language.

release_step_docs() {
  run_docs
  grep -rq "Those that ran, hottest first" build/docs/cpp/struct*.html
  grep -rq "shape that rustc-perf's site serves" build/docs/c/perfkit_8h.html
  grep -q "What to do about it" build/docs/python/perfkit/results.html
  grep -q "What to do about it" build/docs/rust/perfkit/results/struct.Finding.html
}
