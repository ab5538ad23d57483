#compdef counterweight counterweight-cli
# The program itself says what may come next.

local line files
local -a offers typed
typed=("${(@Q)words[1,CURRENT-1]}" "${(Q)PREFIX}")
for line in ${(f)"$(counterweight-cli --complete "${(@)typed/#\~/$HOME}" 2>/dev/null)"}; do
  if [[ $line == :files ]]; then
    files=yes
  else
    offers+=("${${line%%$'\t'*}//:/\\:}:${line#*$'\t'}")
  fi
done
_describe counterweight offers
if [[ -n $files ]]; then
  compset -P '--*='
  _files
fi
(( compstate[nmatches] ))
