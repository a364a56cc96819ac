# shellcheck shell=bash disable=SC2154
# ./dev demo

show() {
  printf '\n$ perfkit %s\n' "$*"
  "$demo_command" "$@"
}

build_demo() {
  need_packages "${core_packages[@]}" "${@:2}"
  build demo -Dbuildtype=plain -Dexamples=enabled -Dtests=disabled -Dcapi=false \
    -Dnetwork=disabled "-Ddrivers=$1" -- examples/cli/perfkit
}

run_demo() {
  local demo_command=$PWD/build/demo/examples/cli/perfkit folder=$PWD/build/demo/run
  local profiles=examples/demo/recording.mm_profdata.xz
  rm -rf "$folder"
  if cargo -V >/dev/null 2>&1; then
    build_demo enabled "${feature_packages[@]}"
    mkdir -p "$folder"
    cp -r examples/bookshop "$folder"
    cd "$folder/bookshop" || return
    rm -rf target
    profiles=target/profiles
    echo "Building a copy of examples/bookshop, which is slow for five reasons, with $(rustc -V)."
    CARGO_TARGET_DIR=target show record -o "$profiles" --items -- cargo build --offline --quiet
    show explain "$profiles" --top 5
    show summarize "$profiles" --by generic --own --top 4
  else
    build_demo disabled
    mkdir -p "$folder"
    echo "There is no cargo here, so these are the shipped recordings of examples/bookshop and examples/demo."
    show explain examples/bookshop/recorded --top 5
    show summarize "$profiles" --by item --top 8
  fi
  show render report "$profiles" -o "$folder/report.html"
  printf '\nOpen the report in a browser: file://%s\n' "$folder/report.html"
}
