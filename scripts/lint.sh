# shellcheck shell=bash disable=SC2154
# Formatters, linters and the type checker, for ./dev.

# Prints the chosen files, or else all of the project's, that match the extended regular expression.
files_matching() {
  if ((${#chosen_files[@]} > 0)); then
    printf '%s\n' "${chosen_files[@]}"
  else
    find . \( -name .git -o -path ./build -o -name target -o -name subprojects \) -prune -o \
      -type f -printf '%P\n'
  fi | { grep -E "$1" || true; } | sort -u
}

# Runs the command that follows on all the files that match, if there are any.
on_files() { files_matching "$1" | xargs -r -d '\n' "${@:2}"; }

need_formatters() {
  need_packages clang-format-22 python3-venv
  need_python_tools lint
}

has_rust_tools() {
  has cargo && return 0
  [[ -z ${CI:-} ]] || fail "cargo is not installed"
  say "cargo is not installed, so the Rust code is left out"
  return 1
}

run_format() {
  chosen_files=("$@")
  need_formatters
  on_files '\.(c|cc|h)$' clang-format-22 -i
  on_files '\.pyi?$' ruff check -q --select I --fix
  on_files '\.pyi?$' ruff format -q
  if has_rust_tools; then on_files '\.rs$' rustfmt --edition 2021; fi
}

lint_cpp() {
  on_files '\.(c|cc|h)$' clang-format-22 --dry-run -Werror
  CC=clang-22 CXX=clang++-22 configure lint -Dbuildtype=plain -Dtests=enabled \
    -Dbenchmarks=enabled -Dfuzzers=true "${all_features[@]}"
  # Parsing is most of clang-tidy's time, so it reads the precompiled headers too.
  ninja -C build/lint build.ninja >/dev/null
  ninja -C build/lint -t targets all | grep -o '^[^:]*\.pch' | xargs ninja -C build/lint >/dev/null
  if [[ ! -f build/lint/include/odds.h ]]; then # examples/weather generates it.
    clang++-22 -O2 examples/weather/simulate.cc -o build/lint/simulate
    build/lint/simulate build/lint/include/odds.h
  fi
  on_files '\.cc?$' -n 1 -P "$(nproc)" clang-tidy-22 -p build/lint --quiet 2>&1 |
    { grep -v 'warnings\? generated' || true; }
}

lint_python() {
  on_files '\.pyi?$' ruff format -q --diff
  on_files '\.pyi?$' ruff check -q
  on_files '^(bench|capi|examples|lib|scripts)/.*\.py$' mypy --cache-dir build/mypy
}

lint_rust() {
  has_rust_tools || return 0
  on_files '\.rs$' rustfmt --edition 2021 --check
  on_files 'Cargo\.toml$' -I {} env PERFKIT_SKIP_LIBRARY=1 \
    cargo clippy -q --all-targets --all-features --manifest-path {} \
    --target-dir build/lint/cargo -- -D warnings
}

run_lint() {
  chosen_files=("$@")
  need_packages "${core_packages[@]}" "${feature_packages[@]}" \
    clang-22 clang-tidy-22 libbenchmark-dev libgmock-dev libgtest-dev shellcheck
  need_formatters
  on_files '(^dev|^\.ci/run|\.sh|\.bash)$' shellcheck -x
  python3 scripts/check_layers.py
  lint_python
  lint_rust
  lint_cpp
  say "no findings"
}
