# shellcheck shell=bash
# Completes perfkit in bash, with the bash-completion package.

_perfkit() {
  # shellcheck disable=SC2034 # _init_completion sets them all.
  local cur prev words cword split program answer i
  _init_completion -s || return
  program=${words[0]/#\~\//$HOME/}
  mapfile -t answer < <("$program" --complete "${words[@]:1:cword}" 2>/dev/null)

  case ${answer[0]-} in
    words)
      answer=("${answer[@]:1}")
      COMPREPLY=("${answer[@]%%$'\t'*}")
      ;;
    files) _filedir ;;
    folders) _filedir -d ;;
    command)
      for i in "${!COMP_WORDS[@]}"; do
        [[ ${COMP_WORDS[i]} != -- ]] || break
      done
      _command_offset $((i + 1))
      ;;
  esac
}

complete -F _perfkit perfkit
