# shellcheck shell=bash
# The checks of ./run lint. Sourced by ./run.

# Formatting and findings differ between versions of LLVM, so there is one.
llvm_version=22

# The project's files with these endings.
sources() {
  local ending
  for ending; do
    find . \( -name .git -o -name build -o -name node_modules -o -name .venv \) -prune -o \
      -type f -name "*.$ending" -print
  done | sort
}

# llvm_tool VARIABLE NAME: sets the variable to the tool, from the distribution or else from PyPI.
llvm_tool() {
  has "$2-$llvm_version" || install_packages --optional "$2-$llvm_version"
  if has "$2-$llvm_version"; then
    printf -v "$1" %s "$2-$llvm_version"
  else
    install_python_tool "$2" "$2==$llvm_version.*"
    printf -v "$1" %s "$2"
  fi
}

lint_format() {
  local clang_format
  llvm_tool clang_format clang-format
  say "Checking the format"
  sources cpp hpp c h | xargs "$clang_format" --dry-run --Werror
}

# Doxygen fails on a public declaration that has no comment.
lint_comments() {
  say "Checking the comments of the public headers"
  (cat docs/Doxyfile && echo "HTML_OUTPUT = lint/reference") | doxygen -
}

lint_shell() {
  say "Checking the shell scripts"
  sources sh | xargs shellcheck --external-sources run .ci/run
}

lint_python() {
  local files
  mapfile -t files < <(sources py pyi)
  if ((${#files[@]} > 0)); then
    install_python_tool ruff 'ruff==0.14.*'
    install_python_tool mypy 'mypy==1.18.*'
    say "Checking the Python"
    ruff check --quiet "${files[@]}"
    ruff format --quiet --check "${files[@]}"
    # Tests and benchmarks import packages that have no types.
    mapfile -t files < <(sources py pyi | grep -vE '^./(tests|bench)/')
    if ((${#files[@]} > 0)); then mypy "${files[@]}"; fi
  fi
}

# lint_tidy [PATTERN]: the units whose paths match, or else all of them.
# Most units are whole folders, so each header is parsed far fewer times.
lint_tidy() {
  local clang_tidy files
  llvm_tool clang_tidy clang-tidy
  mapfile -t files < <(grep '^ *"file":' build/lint/compile_commands.json | cut -d'"' -f4 |
    while read -r file; do if [[ -f $file ]]; then echo "${file#"$PWD"/}"; fi; done |
    grep -E "${1:-.}" | sort -u)
  ((${#files[@]} > 0)) || die "no source matches '${1-}'"
  say "Running clang-tidy on ${#files[@]} units"
  printf '%s\n' "${files[@]}" |
    xargs -P "$(nproc)" -n 1 "$clang_tidy" -p build/lint --quiet \
      --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics
}
