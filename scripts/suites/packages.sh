# shellcheck shell=bash
# The packages of C and C++, unpacked outside the checkout, and the last commit from its git URL.
# Each must run the README's examples.

# expect_readme_answer PROGRAM
expect_readme_answer() {
  local answer
  answer=$("$1")
  [[ $answer == '7 cells, cost 6.41421' ]] || die "$1 answered '$answer'"
}

# build_readme_project FOLDER LANGUAGE SOURCE LIBRARIES [OPTION...]
build_readme_project() {
  local library
  cp -r tests/package/readme "$1"
  cmake --log-level=NOTICE -S "$1" -B "$1/build" -G Ninja -DLANGUAGE="$2" -DSOURCE="$3" \
    -DLIBRARIES="${4// /;}" "${@:5}" >/dev/null
  cmake --build "$1/build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" >&2
  for library in $4; do expect_readme_answer "$1/build/with_$library"; done
}

# check_installation PREFIX EXAMPLES
check_installation() {
  local prefix=$1 examples=$2 work flags
  say "Using the installation in $prefix"
  work=$(mktemp -d -p "$examples")
  "$prefix/bin/cairnway" path examples/valley.txt 3,36 75,4 >/dev/null
  build_readme_project "$work/c" C "$examples/readme.c" "c c_static" -DCMAKE_PREFIX_PATH="$prefix"
  build_readme_project "$work/cpp" CXX "$examples/readme.cpp" cairnway -DCMAKE_PREFIX_PATH="$prefix"

  local -x PKG_CONFIG_PATH LD_LIBRARY_PATH
  PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name cairnway.pc)")
  LD_LIBRARY_PATH=$(pkg-config --variable=libdir cairnway)
  read -ra flags < <(pkg-config --cflags --libs cairnway)
  cc "$examples/readme.c" "${flags[@]}" -o "$work/c_program"
  expect_readme_answer "$work/c_program"
  "${CXX:-c++}" -std=c++20 "$examples/readme.cpp" "${flags[@]}" -o "$work/cpp_program"
  expect_readme_answer "$work/cpp_program"
  read -ra flags < <(pkg-config --cflags --libs cairnway-files)
  cc "$examples/files.c" "${flags[@]}" -o "$work/files_program"
  "$work/files_program" >/dev/null
}

test_packages() (
  install_packages git pkg-config ccache
  run_package
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  bash tests/docs/example.sh README.md c >"$scratch/readme.c"
  bash tests/docs/example.sh README.md cpp >"$scratch/readme.cpp"
  bash tests/docs/example.sh docs/c.md c 4 >"$scratch/files.c"

  mkdir "$scratch/archive"
  tar -xf build/release/packages/*.tar.gz -C "$scratch/archive" --strip-components=1
  check_installation "$scratch/archive" "$scratch"
  apt-get install --simulate "$PWD"/build/release/packages/*.deb >/dev/null
  dpkg-deb --extract build/release/packages/*.deb "$scratch/debian"
  check_installation "$scratch/debian/usr" "$scratch"

  say "Building from file://$PWD"
  build_readme_project "$scratch/fetched" CXX "$scratch/readme.cpp" "cairnway" \
    -DREPOSITORY="file://$PWD" -DCOMMIT="$(git rev-parse HEAD)" -DCAIRNWAY_UNITY=ON
)
