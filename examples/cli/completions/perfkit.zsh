#compdef perfkit
# Completes perfkit in zsh.

local -a answer offers
answer=("${(@f)$(${(Q)~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
[[ $answer[1] == command ]] || compset -P 1 '--*='

case $answer[1] in
  words)
    offers=("${(@)answer[2,-1]//:/\\:}")
    offers=("${(@)offers%$'\t'}")
    offers=("${(@)offers/$'\t'/:}")
    _describe perfkit offers
    ;;
  files) _files ;;
  folders) _files -/ ;;
  command)
    compset -N --
    _normal
    ;;
esac
