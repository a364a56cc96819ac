# shellcheck shell=bash disable=SC2154
# Steps of ./dev check-release that build, install and use perfkit outside the checkout.

release_step_archive() {
  need_packages cmake man-db
  release_pytest tests/install/test_archive.py
}

release_step_subproject() { release_pytest tests/install/test_subproject.py; }

release_step_wraps() {
  need_wrap_sources
  release_pytest tests/install/test_wraps.py
}

release_step_newest() {
  need_packages clang-22 cmake libgmock-dev libgtest-dev
  has micromamba || fail "this step takes micromamba, to get the newest libraries from conda-forge"
  local action=create
  [[ ! -d $PERFKIT_TOOLS/newest/conda-meta ]] || action=update
  micromamba "$action" -y -q -p "$PERFKIT_TOOLS/newest" -c conda-forge libabseil libboost-devel \
    simdjson
  release_pytest tests/install/test_newest.py
}

# Puts Debian 12's source archives of the wrapped projects in $PERFKIT_TOOLS/wrap-sources. It reads
# the system's apt sources, and changes neither them nor apt's lists.
need_wrap_sources() {
  local folder=$PERFKIT_TOOLS/wrap-sources apt=$release_folder/apt file
  [[ -d $folder ]] && return 0
  is_debian_12 || fail "this step takes the wraps' archives from Debian 12"
  say "downloading Debian's sources of the wrapped projects to $folder"
  mkdir -p "$apt"/{cache,lists/partial,parts,downloads} "$PERFKIT_TOOLS"
  for file in /etc/apt/sources.list /etc/apt/sources.list.d/debian.sources; do
    [[ ! -f $file ]] ||
      sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$file" >"$apt/parts/${file##*/}"
  done
  local options=(
    -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$apt/parts"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache"
  )
  apt-get "${options[@]}" update
  (cd "$apt/downloads" &&
    apt-get "${options[@]}" source --download-only abseil benchmark googletest snappy)
  mv "$apt/downloads" "$folder"
}
