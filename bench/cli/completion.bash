# shellcheck shell=bash
# Bash completion for bench. Names come from the program itself, so they cannot go stale.

_bench_listed() {
    "$1" list --format csv | awk -F, -v list="$2" '$1 == list { print $2 }'
}

_bench() {
    local program=$1 word=$2 words='' command=()
    [[ $COMP_CWORD -eq 1 || ${COMP_WORDS[1]} == -* ]] || command=("${COMP_WORDS[1]}")
    case $3 in
    --solver) words=$(_bench_listed "$program" solvers) ;;
    --family) words=$(_bench_listed "$program" families) ;;
    --extreme) words=$(_bench_listed "$program" extremes) ;;
    --isa) words=$(_bench_listed "$program" isas) ;;
    --dialect) words='hdu luogu' ;;
    --format) words='table json csv markdown' ;;
    --layout) words='flat icpc luogu hydro' ;;
    *)
        if [[ $word == -* ]]; then
            words=$("$program" "${command[@]}" --help | sed -nE 's/^ {2,6}(-h, )?(--[a-z-]+).*/\2/p')
        elif ((COMP_CWORD == 1)); then
            words=$("$program" --help | sed -nE '/^Commands/,/^$/s/^  ([a-z]+).*/\1/p')
        fi
        ;;
    esac
    # In a list such as auto,te only the last name is completed.
    mapfile -t COMPREPLY < <(compgen -P "${word%"${word##*,}"}" -W "$words" -- "${word##*,}")
}

complete -o default -F _bench bench
