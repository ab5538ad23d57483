# Completion for counterweight and counterweight-cli. The program itself says what may come next.

function __counterweight_offers
    set -l typed (commandline --current-token --cut-at-cursor | string unescape)
    set -l words (commandline --current-process --tokenize --cut-at-cursor |
        string replace --regex '^~' $HOME)
    for line in (counterweight-cli --complete $words "$typed" 2>/dev/null)
        if test "$line" = :files
            set -l flag (string match --regex -- '^--[^=]*=' "$typed")
            set -l path (string replace --regex -- '^--[^=]*=' '' "$typed")
            __fish_complete_path "$path" | string replace --regex -- '^' "$flag"
        else
            printf '%s\n' $line
        end
    end
end

complete --command (status basename | string replace .fish '') --no-files --arguments '(__counterweight_offers)'
