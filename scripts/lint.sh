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
  sources cpp hpp h | xargs "$clang_format" --dry-run --Werror
}

lint_shell() {
  say "Checking the shell scripts"
  sources sh | xargs shellcheck --external-sources run .ci/run
}

lint_python() {
  local files
  mapfile -t files < <(sources py)
  if ((${#files[@]} > 0)); then
    install_python_tool ruff 'ruff==0.14.*'
    install_python_tool mypy 'mypy==1.18.*'
    say "Checking the Python"
    ruff check --quiet "${files[@]}"
    ruff format --quiet --check "${files[@]}"
    mypy "${files[@]}"
  fi
}

# lint_tidy [FILE...]: those files, or else all that the library and the program are built from.
lint_tidy() {
  local clang_tidy files=("$@")
  llvm_tool clang_tidy clang-tidy
  if ((${#files[@]} == 0)); then
    mapfile -t files < <(sed -n "s|^ *\"file\": \"$PWD/\(src/.*\)\",\{0,1\}\$|\1|p" \
      build/release/compile_commands.json | sort -u)
  fi
  say "Running clang-tidy on ${#files[@]} files"
  printf '%s\n' "${files[@]}" |
    xargs -P "$(nproc)" -n 4 "$clang_tidy" -p build/release --quiet \
      --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics
}
