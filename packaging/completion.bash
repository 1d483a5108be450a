# shellcheck shell=bash
# Completion for blitsmith. It reads the program's own help, so it knows every command and option.

_blitsmith() {
    local program=$1 typed=$2 previous=$3 command=${COMP_WORDS[1]} words=
    if ((COMP_CWORD == 1)); then
        words=$("$program" --help | sed -n '1,/^Example/s/^  \([a-z]*\)  .*/\1/p')
    elif [[ $typed == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z0-9-]*\) .*/\2/p')
    elif [[ $previous == -t || $previous == --target ]]; then
        words=$("$program" compile --help | sed -n 's/^For -t \([^ ]*\) (.*/\1/p')
    elif [[ $previous == play || $previous == --example ]]; then
        words=$("$program" play --help | sed -n 's/^Games://p')
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
        words=$("$program" "$command" --help 2>/dev/null |
            sed -n "s/^  \(-., \)\?$previous \([a-z0-9]*|[a-z0-9|]*\) .*/\2/p" | tr '|' ' ')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed" | sort -u)
}

# With no word to offer, the shell completes a file's name.
complete -o default -F _blitsmith blitsmith
