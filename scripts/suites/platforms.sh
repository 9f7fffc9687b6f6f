# shellcheck shell=bash
# The recorded run with other compilers, processors and systems. Arguments choose among them.

all_platforms=(clang arm64 windows webassembly)

# build_recorded_run PLATFORM OPTION...: the engine alone, each folder as one unit, in build/PLATFORM.
build_recorded_run() {
  local folder=build/$1 launcher=${CMAKE_CXX_COMPILER_LAUNCHER-ccache}
  say "Building in $folder"
  cmake --log-level=NOTICE -S . -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE=Platform \
    -DCMAKE_CXX_FLAGS_PLATFORM='-O2 -DNDEBUG' -DCMAKE_CXX_COMPILER_LAUNCHER="$launcher" \
    -DCAIRNWAY_UNITY=ON -DCAIRNWAY_TOOLS=OFF -DCAIRNWAY_INSTALL=OFF -DCAIRNWAY_RECORDED_RUN=ON \
    "${@:2}" >/dev/null
  cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
    --target cairnway_recorded_run >&2
}

# expect_recorded_run WHERE COMMAND...
expect_recorded_run() {
  local report
  report=$("${@:2}") || die "the recorded run failed $1"
  diff --strip-trailing-cr tests/recorded_run/expected.txt - <<<"$report" ||
    die "the recorded run differs $1, in the stages above"
  say "The recorded run is the same $1"
}

platform_clang() {
  install_packages clang
  build_recorded_run clang -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++
  expect_recorded_run "with Clang" build/clang/lib/cairnway_recorded_run 3
}

# This one is also built without exceptions, as many games are.
platform_arm64() {
  install_packages g++-aarch64-linux-gnu qemu-user
  fetch_sources highway
  build_recorded_run arm64 --toolchain "$PWD/cmake/toolchains/arm64.cmake" \
    -DCAIRNWAY_SOURCES=build/sources -DCAIRNWAY_NO_EXCEPTIONS=ON
  local processor
  for processor in cortex-a72 max,sve-default-vector-length={16,32,64}; do
    expect_recorded_run "on ARM64 ($processor)" \
      qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu "$processor" build/arm64/lib/cairnway_recorded_run 3
  done
}

platform_windows() {
  install_packages g++-mingw-w64-x86-64-posix wine wine64
  fetch_sources highway
  build_recorded_run windows --toolchain "$PWD/cmake/toolchains/windows.cmake" \
    -DCAIRNWAY_SOURCES=build/sources
  expect_recorded_run "on Windows" env WINEPREFIX="$PWD/build/wine" WINEDEBUG=-all \
    wine build/windows/lib/cairnway_recorded_run.exe 3
}

platform_webassembly() {
  need_node
  build_wasm cairnway_recorded_run
  expect_recorded_run "in WebAssembly" node build/js/tests/recorded_run/cairnway_recorded_run.cjs
}

test_platforms() {
  local platform
  (($# > 0)) || set -- "${all_platforms[@]}"
  for platform; do
    [[ " ${all_platforms[*]} " == *" $platform "* ]] ||
      die "there is no platform '$platform'; there are ${all_platforms[*]}"
  done
  set_up ccache
  for platform; do "platform_$platform"; done
}
