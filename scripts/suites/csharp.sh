# shellcheck shell=bash
# examples/csharp under Mono: its tests, and the example of docs/csharp.md.

test_csharp() {
  set_up ccache mono-mcs mono-runtime
  configure release
  compile release cairnway_c
  mkdir -p build/csharp
  bash tests/docs/example.sh docs/csharp.md csharp >build/csharp/Example.cs
  local source program
  for source in tests/csharp/Tests.cs build/csharp/Example.cs; do
    program=build/csharp/$(basename "$source" .cs).exe
    mcs -warnaserror -out:"$program" examples/csharp/*.cs "$source"
    LD_LIBRARY_PATH=$PWD/build/release/lib mono "$program"
  done
}
