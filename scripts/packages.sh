# shellcheck shell=bash disable=SC2034  # ./run reads these lists.
# The Debian and Ubuntu packages that ./run installs.

# The engine needs only a compiler, CMake and Highway; the rest is for the program.
build_packages=(
  g++ cmake ninja-build libhwy-dev
  libfmt-dev libsimdjson-dev libcli11-dev zlib1g-dev libxxhash-dev libyaml-cpp-dev
  libpng-dev libagg-dev libstb-dev fonts-dejavu-core
)

# Each adds a file format or a feature, and is passed over where the distribution lacks it.
optional_packages=(
  libpugixml-dev libzstd-dev libtiff-dev libcgif-dev librecast-dev
  libboost-dev libsqlite3-dev
)

# With ccache, the suites that build the library again reuse what is compiled.
test_packages=(
  libgtest-dev ccache curl
  python3-pytest python3-jsonschema python3-websocket python3-prometheus-client
)

lint_packages=(shellcheck doxygen)

# Peers, which the benchmarks pass over if they are missing.
bench_packages=(libboost-graph-dev libtcod-dev liblemon-dev)
