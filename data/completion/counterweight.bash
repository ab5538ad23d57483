# shellcheck shell=bash
# Completion for counterweight and counterweight-cli. The program itself says what may come next.

_counterweight() {
  # shellcheck disable=SC2034  # _init_completion sets them all
  local cur prev words cword offer quoted files=
  _init_completion -n := || return
  words=("${words[@]:0:cword+1}")
  words=("${words[@]//[\\\'\"]/}")
  while IFS=$'\t' read -r offer _; do
    if [[ $offer == :files ]]; then
      files=yes
    else
      printf -v quoted %q "$offer"
      # Bash replaces only what follows the last colon or equals sign.
      COMPREPLY+=("${quoted#"${cur%"${cur##*[:=]}"}"}")
    fi
  done < <(counterweight-cli --complete "${words[@]/#\~/$HOME}" 2>/dev/null)
  if [[ $files && $cur != sample:* ]]; then
    cur=${cur#--*=}
    _filedir
  fi
}

complete -F _counterweight counterweight counterweight-cli
