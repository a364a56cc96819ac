#!/bin/sh
# cargo runs this in place of rustc, with the real command as its arguments.
set -eu

staging='' events='' next_wrapper='' is_bare_rustc=''
# shellcheck source=/dev/null
. "${0%/*}/settings"

# Only a crate's own compilation has this variable. cargo's probes, and those of build scripts, must
# find the compiler as it always is.
if [ -z "${CARGO_CRATE_NAME:-}$is_bare_rustc" ]; then
  printf p >>"${0%/*}/calls"
else
  run=$(mktemp -d "$staging/XXXXXX")
  folder=$run
  [ -n "$is_bare_rustc" ] || folder=$folder/${CARGO_PKG_NAME:-}@${CARGO_PKG_VERSION:-}
  printf c >>"${0%/*}/calls"

  # One build may run several cargos, each with its own toolchain.
  version_file=${0%/*}/version-$PPID
  if [ ! -s "$version_file" ]; then
    # The second word may be rustup's toolchain, or the compiler behind a workspace's wrapper.
    case $is_bare_rustc:${2:-} in
      yes:+* | :[!@-]*) "$1" "$2" -vV ;;
      *) "$1" -vV ;;
    esac >"$version_file.${run##*/}" </dev/null
    mv "$version_file.${run##*/}" "$version_file"
  fi
  read -r version <"$version_file"

  case ${RUSTC_BOOTSTRAP:-}:$version in
    1:* | :*-nightly* | :*-dev*) ;;
    *)
      # A stable compiler takes -Z flags only as if it were a nightly one. That must not let crates
      # use unstable features, unless the user has allowed this one to.
      case ,${RUSTC_BOOTSTRAP:-}, in
        *,"${CARGO_CRATE_NAME:-/}",*) ;;
        *) set -- "$@" -Zallow-features= ;;
      esac
      # It would also discard the incremental cache of ordinary builds, so recordings keep their own.
      for argument; do
        case $argument in
          incremental=* | -Cincremental=*) set -- "$@" "-Cincremental=${argument#*=}/perfkit" ;;
        esac
      done
      export RUSTC_BOOTSTRAP=1
      ;;
  esac
  set -- "$@" "-Zself-profile=$folder" "-Zself-profile-events=$events"
fi

[ -z "$next_wrapper" ] || set -- "$next_wrapper" "$@"
exec "$@"
