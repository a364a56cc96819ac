#!/bin/sh
# cargo runs this in place of rustc, with the real command as its arguments. For each compilation it
# leaves the files that calls.cc reads.
set -eu

home=${0%/*} staging='' items='' next_wrapper='' is_bare_rustc=''
# shellcheck source=/dev/null
. "$home/settings"

# Only a crate's own compilation has this variable. cargo's probes, and those of build scripts, must
# find the compiler as it always is.
if [ -z "${CARGO_CRATE_NAME:-}$is_bare_rustc" ]; then
  : >"$home/probed"
  [ -z "$next_wrapper" ] || set -- "$next_wrapper" "$@"
  exec "$@"
fi

run=$(mktemp -d "$staging/XXXXXX")
folder=$run notes=$home/calls/${run##*/}
[ -n "$is_bare_rustc" ] || folder=$folder/${CARGO_PKG_NAME:-}@${CARGO_PKG_VERSION:-}
printf '%s\0' "$$" "$PPID" "$PWD" "${CARGO_PKG_NAME:-}" "${CARGO_PKG_VERSION:-}" \
  "${CARGO_MANIFEST_DIR:-}" "${CARGO_PRIMARY_PACKAGE:-}" "${OUT_DIR:-}" "${CARGO_BUILD_JOBS:-}" \
  "$@" >"$notes.call"

previous='' out_dir='' suffix='' cache='' sets_mangling='' is_own=yes
for argument; do
  case $previous=${argument#-C} in
    --out-dir=*) out_dir=$argument ;;
    --cap-lints=*) is_own=${CARGO_PRIMARY_PACKAGE:-} ;;
    *=extra-filename=*) suffix=${argument#*=} ;;
    *=incremental=*) cache=${argument#*=} ;;
    *=symbol-mangling-version=* | *=instrument-coverage*) sets_mangling=yes ;;
  esac
  previous=$argument
done

# What the last compilation read, and when, tells why this one is needed.
inputs=$out_dir/${CARGO_CRATE_NAME:-}$suffix.d
[ ! -f "$inputs" ] || cp -p "$inputs" "$notes.inputs"

# The second word may be rustup's toolchain, or the compiler behind a workspace's wrapper.
first=$1 second=''
case $is_bare_rustc:${2:-} in yes:+* | :[!@-]*) second=$2 ;; esac
ask() { "$first" ${second:+"$second"} "$@"; }

# The version, and a symbol if they are mangled the old way. One build may run several cargos, each
# with its own toolchain.
toolchain=$home/toolchain-$PPID
if [ ! -s "$toolchain" ]; then
  {
    ask -V
    ask - --crate-name probe --crate-type lib --emit llvm-ir -o - 2>/dev/null <<'RUST' | grep -o _ZN5probe || echo
pub static PROBE: u8 = 0;
RUST
  } >"$notes.toolchain" </dev/null
  mv "$notes.toolchain" "$toolchain"
  cat "/proc/$PPID/cmdline" >"$notes.cargo" 2>/dev/null || :
fi
{
  read -r version
  read -r old_symbol
} <"$toolchain"

events=default,function-args
if [ -n "$items" ]; then
  events=default,args,llvm
  [ -z "$is_own" ] || "$@" --print cfg >"$notes.cfg" 2>/dev/null </dev/null || :
fi

case ${RUSTC_BOOTSTRAP:-}:$version in
  1:* | :*-nightly* | :*-dev*) ;;
  *)
    # A stable compiler takes -Z flags only as if it were a nightly one. Unless the user has made it
    # one for this crate, that must neither allow unstable features nor change the symbols.
    case ,${RUSTC_BOOTSTRAP:-}, in
      *,"${CARGO_CRATE_NAME:-/}",*) ;;
      *)
        set -- "$@" -Zallow-features=
        if [ -n "$old_symbol" ] && [ -z "$sets_mangling" ]; then
          set -- "$@" -Zunstable-options -Csymbol-mangling-version=legacy
        fi
        ;;
    esac
    # It would also discard the incremental cache of ordinary builds, so recordings keep their own.
    if [ -n "$cache" ]; then
      set -- "$@" "-Cincremental=$cache/perfkit"
      for session in "$cache/perfkit/${CARGO_CRATE_NAME:-}"-*; do
        [ -e "$session" ] || : >"$notes.cold"
      done
    fi
    export RUSTC_BOOTSTRAP=1
    ;;
esac
set -- "$@" "-Zself-profile=$folder" "-Zself-profile-events=$events"

[ -z "$next_wrapper" ] || set -- "$next_wrapper" "$@"
# cargo starts a library's dependents when it reads this. A bare compiler keeps the terminal.
release='"emit":"metadata"'
[ -z "$is_bare_rustc" ] || release=''
exec "$home/stopwatch" "$notes.times" "$release" "$@"
