#!/usr/bin/env bash
# Usage: run_page.sh PAGE PROGRAM CPP_EXAMPLES NAME
# Runs a page's shell examples and then its C++ examples, in a scratch folder that has examples/.
set -euo pipefail
page=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
PATH=$(dirname "$(realpath "$2")"):$PATH
cpp_examples=$(realpath "$3")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
if [[ -d $root/examples ]]; then cp -r "$root/examples" .; fi

fail() {
  printf '%s:%s: %s\n' "$page" "$line_number" "$1" >&2
  exit 1
}

# Times differ from run to run, and so does the padding around them.
without_times() {
  sed -E 's/[0-9.]+ (us|ms|s)\b/TIME/g; s/("[a-z0-9_]*(_us|_s|_per_step)": ?)[-0-9.e]+/\1TIME/g' |
    sed -E 's/ +/ /g; s/ $//'
}

# Runs $command. Each line of $expected must be in its output; "..." stands for any text.
check_transcript() {
  [[ -n $command ]] || return 0
  local output status=0 wanted
  output=$(bash -o pipefail -c "$command" 2>&1 </dev/null) || status=$?
  if ((status > 2)) || [[ $status != 0 && -z $expected ]]; then
    fail "'$command' ended with status $status: $output"
  fi
  output=$'\n'$(without_times <<<"$output")$'\n'
  while IFS= read -r wanted; do
    local pattern
    pattern=$(sed -E 's/[][*?\\()|+@!]/\\&/g; s/\.\.\./*/g' <<<"$wanted")
    # shellcheck disable=SC2053  # The right side is meant as a pattern.
    [[ -z $wanted || $output == *$'\n'$pattern$'\n'* ]] ||
      fail "'$command' did not print '$wanted', but:$output"
  done < <(without_times <<<"$expected")
  command='' expected=''
}

block='' script='' command='' expected='' line_number=0
while IFS= read -r line; do
  line_number=$((line_number + 1))
  if [[ -z $block ]]; then
    if [[ $line == '```'* ]]; then block=$line script=''; fi
  elif [[ $line == '```' ]]; then
    case $block in
      '```sh') bash -euo pipefail -c "$script" </dev/null >/dev/null || fail "this example failed" ;;
      '```console') check_transcript ;;
      *' file='*) printf '%s' "$script" >"${block##* file=}" ;;
    esac
    block=''
  elif [[ $block != '```console' ]]; then
    script+=$line$'\n'
  elif [[ $command == *\\ ]]; then
    command+=$'\n'$line
  elif [[ $line == '$ '* ]]; then
    check_transcript
    command=${line#'$ '}
  else
    expected+=$line$'\n'
  fi
done <"$page"

"$cpp_examples" "$4" >/dev/null || fail "the C++ examples failed"
