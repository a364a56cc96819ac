# shellcheck shell=bash disable=SC2154
# ./dev demo

# What `perfkit record --items` does for a whole cargo build, by hand for one crate.
record_demo_crate() {
  RUSTC_BOOTSTRAP=1 rustc --crate-name inventory --crate-type lib --edition 2021 --out-dir "$1/out" \
    -Zself-profile="$1/profiles" -Zself-profile-events=default,args examples/demo/src/lib.rs
}

show() {
  printf '\n$ perfkit %s\n' "$*"
  build/demo/examples/cli/perfkit "$@"
}

run_demo() {
  need_packages "${core_packages[@]}"
  build demo -Dbuildtype=plain -Dexamples=enabled -Dtests=disabled -Dcapi=false \
    -Dnetwork=disabled -Ddrivers=disabled -- examples/cli/perfkit

  local folder=build/demo/run profile
  rm -rf "$folder"
  mkdir -p "$folder"
  if rustc -V >/dev/null 2>&1; then
    echo "Compiling examples/demo with the self-profiler of $(rustc -V)."
    record_demo_crate "$folder"
    profile=$folder/profiles
  else
    profile=examples/demo/recording.mm_profdata.xz
    echo "There is no rustc here, so this is the shipped recording of examples/demo."
  fi

  show summarize "$profile" --top 10
  show summarize "$profile" --by item --top 8
  show render report "$profile" -o "$folder/report.html"
  printf '\nOpen the report in a browser: file://%s\n' "$PWD/$folder/report.html"
}
