# shellcheck shell=bash
# ./run fuzz. Each target keeps its corpus, and any input that fails, in build/corpus.

# fuzz_target NAME SECONDS
fuzz_target() {
  local corpus=build/corpus/$1
  mkdir -p "$corpus"
  if [[ $1 == requests ]]; then python3 -B tests/conversations/generate.py "$corpus"; fi
  say "Fuzzing $1 for $2 seconds"
  # libFuzzer 14 spends most of its time on scheduling unless -entropic is off.
  "build/fuzz/tests/fuzz/$1_fuzz" "$corpus" "tests/fuzz/seeds/$1" -max_total_time="$2" \
    -entropic=0 -timeout=120 -rss_limit_mb=4096 -verbosity=0 -print_final_stats=1 \
    -artifact_prefix="$corpus-"
}

run_fuzz() {
  local seconds=${1:-600} names=("${@:2}") name
  [[ $seconds =~ ^[1-9][0-9]*$ ]] || die "'$seconds' is not a number of seconds"
  if ((${#names[@]} == 0)); then mapfile -t names < <(ls tests/fuzz/seeds); fi
  for name in "${names[@]}"; do
    [[ -d tests/fuzz/seeds/$name ]] || die "there is no target '$name'; see tests/fuzz/seeds"
  done
  # shellcheck disable=SC2154  # scripts/packages.sh has the list.
  set_up "${test_packages[@]}" clang libclang-rt-dev
  configure fuzz
  compile fuzz
  for name in "${names[@]}"; do fuzz_target "$name" "$seconds"; done
}
