# shellcheck shell=bash disable=SC2034
# Installing tools and configuring builds, for ./dev.

core_packages=(
  g++ meson ninja-build pkg-config
  libabsl-dev libcli11-dev liblzma-dev libsnappy-dev libzstd-dev nlohmann-json3-dev zlib1g-dev
)
feature_packages=(
  libarchive-dev libboost-filesystem-dev libtomlplusplus-dev
  libcurl4-openssl-dev libexpat1-dev libssl-dev libsimdjson-dev
)
test_packages=(
  libgmock-dev libgtest-dev openssl python3-venv strace time xz-utils zstd
  bash-completion fish make patch man-db zsh
  abigail-tools chromium fonts-dejavu-core valgrind
  binutils ccache cmake git libbenchmark-dev linux-perf lld-22
  bolt-19 bolt-22 clang-{14,19,22} libclang-rt-{14,19,22}-dev llvm-{14,19,22}
)
bench_packages=(
  cmake libbenchmark-dev patch python3-venv strace time valgrind
  bolt-22 clang-22 libclang-rt-22-dev llvm-22
)
all_features=(-Dexamples=enabled -Dnetwork=enabled -Ddrivers=enabled -Dclang_traces=enabled)

export PERFKIT_TOOLS=${PERFKIT_TOOLS:-$PWD/build/tools}

say() { printf 'dev: %s\n' "$*" >&2; }

fail() {
  say "$*"
  exit 1
}

has() { command -v "$1" >/dev/null; }

is_debian_12() { grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Runs apt-get, and waits while another program holds one of its locks, as the updater of a machine
# that has just started does. apt's own DPkg::Lock::Timeout covers only the lock of dpkg.
apt_get() {
  local said deadline=$((SECONDS + ${PERFKIT_APT_WAIT_SECONDS:-300})) waiting=''
  until said=$(as_root env LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" 2>&1 >/dev/null); do
    if [[ $said != *'Could not get lock'* ]] || ((SECONDS >= deadline)); then
      fail "apt-get $1 failed: $said"
    fi
    [[ -n $waiting ]] || say "waiting for another program to finish with apt: ${said%%$'\n'*}"
    waiting=yes
    sleep 1
  done
  [[ -z $said ]] || say "$said"
}

# Installs those of the Debian packages that are missing. On other systems it only names them, and
# Meson and the tests then say which are really absent.
need_packages() {
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ! is_debian_12; then
    say "this is not Debian 12, so nothing is installed. Get your system's versions of: ${missing[*]}"
    has meson || fail "meson is missing"
    return 0
  fi
  ((EUID == 0)) || has sudo || fail "there is no sudo; as root, run: apt-get install ${missing[*]}"
  say "installing Debian packages: ${missing[*]}"
  apt_get update
  apt_get install -y --no-install-recommends "${missing[@]}"
}

# Puts the packages of scripts/requirements-NAME.txt in a virtual environment, and that on PATH.
need_python_tools() {
  local requirements=scripts/requirements-$1.txt environment=$PERFKIT_TOOLS/python
  if ! cmp -s "$requirements" "$environment/$1.txt"; then
    say "installing Python packages in $environment: $(xargs <"$requirements")"
    [[ -x $environment/bin/pip ]] || python3 -m venv "$environment"
    "$environment/bin/pip" install -q -r "$requirements"
    cp "$requirements" "$environment/$1.txt"
  fi
  export PATH=$environment/bin:$PATH
}

# Installs the conda-forge PACKAGE, which holds PROGRAM, as $PERFKIT_TOOLS/PROGRAM/bin/PROGRAM.
need_conda_tool() {
  local program=$1 package=$2
  [[ -x $PERFKIT_TOOLS/$program/bin/$program ]] && return 0
  if has micromamba; then
    say "installing $package from conda-forge in $PERFKIT_TOOLS/$program"
    micromamba create -y -q -p "$PERFKIT_TOOLS/$program" -c conda-forge "$package" >/dev/null &&
      return 0
  fi
  say "cannot install $package from conda-forge (it takes micromamba), so its tests are skipped"
}

need_test_tools() {
  need_packages "${core_packages[@]}" "${feature_packages[@]}" "${test_packages[@]}"
  need_python_tools test
  need_conda_tool minio minio-server
  need_conda_tool sccache sccache
  need_conda_tool valgrind valgrind
}

# Configures build/NAME with the Meson options that follow, unless it has them already.
configure() {
  local folder=build/$1 again=()
  shift
  [[ -f $folder/build.ninja && $(cat "$folder/dev-options" 2>/dev/null) == "$*" ]] && return 0
  [[ -f $folder/build.ninja ]] && again=(--reconfigure)
  say "configuring $folder"
  mkdir -p "$folder"
  if ! meson setup "${again[@]}" "$folder" "$@" >"$folder/setup.log" 2>&1; then
    tail -n 20 "$folder/setup.log" >&2
    fail "Meson could not configure $folder"
  fi
  echo "$*" >"$folder/dev-options"
}

# build NAME OPTION... [-- TARGET...]
build() {
  local name=$1 options=()
  while (($# > 0)) && [[ $1 != -- ]]; do
    options+=("$1")
    shift
  done
  configure "${options[@]}"
  ninja -C "build/$name" -j "$(nproc)" "${@:2}" >&2
}
