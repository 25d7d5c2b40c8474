# Bash completion for rayulp. It asks the program for its commands, options and names.

# The names under one heading of `rayulp list`.
_rayulp_listed() {
  "$1" list 2>/dev/null | awk -v heading="$2" '/^[^ ]/ { on = index($0, heading) == 1 } on && /^  / { print $1 }'
}

_rayulp() {
  local program=$1 word=$2 option=$3 names='' done=''
  if ((COMP_CWORD == 1)); then
    names=$("$program" --help | awk '/^  [a-z]/ { print $1 }')
  elif [[ $word == -* ]]; then
    names=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | awk '/^  --/ { print $1 }')
  else
    case $option in
    --shape) names="all $(_rayulp_listed "$program" Shapes)" ;;
    --family) names="all $(_rayulp_listed "$program" Families)" ;;
    --kernel) names="all $(_rayulp_listed "$program" Kernels | sort -u)" ;;
    --program) [[ $word != */* ]] && names=$(compgen -c -- "$word") ;;
    --precision) names='f32 f64 all' ;;
    --oracle) names='auto mpfr' ;;
    --vector) names='generic avx2 avx512' ;;
    esac
    [[ $word == *,* ]] && done=${word%,*},
  fi
  mapfile -t COMPREPLY < <(compgen -P "$done" -W "$names" -- "${word#"$done"}")
}

# With no match, bash offers file names.
complete -o default -F _rayulp rayulp
