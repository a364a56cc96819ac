# shellcheck shell=bash disable=SC2154
# ./dev check-release: the checks that are too slow for every change.
#
# A step is a function called release_step_NAME, in any file of scripts/release/. It runs in a
# subshell at the top of the checkout, fails at its first failing command, and needs no other step.
# $release_folder is an empty folder outside the checkout, which is removed if the step passes.

for release_script in scripts/release/*.sh; do
  # shellcheck source=/dev/null
  source "$release_script"
done

release_steps() { compgen -A function release_step_ | sed 's/^release_step_//; y/_/-/'; }

# Runs pytest with the arguments, and its temporary folders under $release_folder.
release_pytest() {
  need_packages "${core_packages[@]}" "${feature_packages[@]}" git python3-venv
  need_python_tools test
  # With CI set, a missing tool fails its tests instead of skipping them.
  CI=true pytest -q -p no:cacheprovider --basetemp "$release_folder/pytest" "$@"
}

run_release_step() {
  release_folder=$(mktemp -d -t "perfkit-$1.XXXXXX")
  # These let ccache, where there is one, reuse what it compiled in another such folder.
  export CCACHE_BASEDIR=$release_folder
  export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_ctime,include_file_mtime
  export PYTHONDONTWRITEBYTECODE=1
  trap 'say "its files are in $release_folder"' EXIT
  "release_step_${1//-/_}"
  trap - EXIT
  rm -rf "$release_folder"
}

run_check_release() {
  local steps=("$@") step start status outcomes=() failed=()
  if [[ $* == --list ]]; then
    release_steps
    return
  fi
  (($# > 0)) || mapfile -t steps < <(release_steps)
  for step in "${steps[@]}"; do
    release_steps | grep -xF -- "$step" >/dev/null ||
      fail "there is no step '$step'; choose from: $(release_steps | xargs)"
  done

  for step in "${steps[@]}"; do
    say "checking $step"
    start=$SECONDS
    # Not `... || status=$?`, under which bash would ignore every failure inside the step.
    set +e
    (
      set -e
      run_release_step "$step"
    )
    status=$?
    set -e
    if ((status == 0)); then
      outcomes+=("$step passed in $((SECONDS - start)) s")
    else
      outcomes+=("$step FAILED in $((SECONDS - start)) s")
      failed+=("$step")
    fi
  done
  for step in "${outcomes[@]}"; do say "$step"; done
  ((${#failed[@]} == 0)) || fail "to repeat what failed: ./dev check-release ${failed[*]}"
}
