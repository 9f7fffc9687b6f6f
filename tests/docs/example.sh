#!/usr/bin/env bash
# Usage: example.sh PAGE LANGUAGE [NUMBER]
# Prints one of a page's examples in a language, by default the first. Fails if there is none.
awk -v fence="\`\`\`$2" -v wanted="${3:-1}" '
  inside && $0 == "```" { found = 1; exit }
  inside { print }
  $0 == fence && ++seen == wanted { inside = 1 }
  END { exit !found }' "$1"
