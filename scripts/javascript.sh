# shellcheck shell=bash
# Node.js, the tools from npm, Emscripten and the npm package's build. Sourced by ./run.

emscripten_version=3.1.58

need_node() {
  has npm || install_packages nodejs npm
  has npm || die "this needs Node.js 20 or later, with npm"
  (($(node -p 'parseInt(process.versions.node)') >= 20)) ||
    die "this needs Node.js 20 or later, and the one on the PATH is $(node --version)"
}

# install_node_packages FOLDER: what the folder's lock file lists.
install_node_packages() {
  need_node
  if [[ ! $1/node_modules/.package-lock.json -nt $1/package-lock.json ]]; then
    say "Installing the npm packages of $1/package.json"
    npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund --loglevel=error >&2
  fi
}

# Puts ESLint, tsc and Playwright in node_modules, and their programs on the PATH.
install_node_tools() {
  install_node_packages .
  PATH=$PWD/node_modules/.bin:$PATH
}

# Sets emscripten_prefix to CAIRNWAY_EMSCRIPTEN, or else to build/emscripten, which it installs.
install_emscripten() {
  emscripten_prefix=${CAIRNWAY_EMSCRIPTEN:-$PWD/build/emscripten}
  if [[ ! -x $emscripten_prefix/bin/emcc ]]; then
    has micromamba || die "WebAssembly is built with Emscripten $emscripten_version from" \
      "conda-forge, which needs micromamba on the PATH; docs/javascript.md says more"
    say "Installing Emscripten $emscripten_version from conda-forge into $emscripten_prefix"
    micromamba create --yes --quiet --prefix "$emscripten_prefix" --override-channels \
      --channel conda-forge "emscripten=$emscripten_version" >&2
  fi
}

# with_emscripten COMMAND...: its Python, Node.js and Clang are on the PATH for this command only.
with_emscripten() {
  install_emscripten
  PATH=$emscripten_prefix/bin:$PATH "$@"
}

# The distribution's source packages that WebAssembly is built from.
wasm_sources=(highway fmtlib xxhash simdjson zlib libzstd libpng1.6 pugixml yaml-cpp tiff recastnavigation)

# build_wasm [TARGET...]: in build/js. The default is the package's modules.
build_wasm() {
  install_packages cmake ninja-build
  need_node
  install_emscripten
  fetch_sources "${wasm_sources[@]}"
  node js/tools/abi.js build/js/abi
  # A launcher such as ccache would run Emscripten's slow driver twice for each file.
  with_emscripten emcmake cmake --log-level=NOTICE --preset js \
    -DCMAKE_C_COMPILER_LAUNCHER= -DCMAKE_CXX_COMPILER_LAUNCHER= &>build/js/configure.log ||
    die "could not configure build/js: $(cat build/js/configure.log)"
  with_emscripten compile js "${@:-cairnway_modules}"
}

# Leaves the npm package in build/js/package, and packed in build/js/cairnway.tgz.
build_js() {
  install_node_tools
  build_wasm cairnway_modules
  say "Packing build/js/cairnway.tgz"
  find build/js/package \( -name '*.js' -o -name '*.d.ts' \) -delete
  tsc --project js
  esbuild js/src/entries/{index,graph,files}.ts --outdir=build/js/package --log-level=warning --bundle \
    --splitting --format=esm --target=es2022 --minify --chunk-names='classes-[hash]'
  local packed
  packed=$(cd build/js && npm pack ./package --loglevel=error)
  mv "build/js/$packed" build/js/cairnway.tgz
}

# The C++ that only WebAssembly compiles needs Emscripten's headers.
lint_wasm_sources() {
  local clang_tidy
  llvm_tool clang_tidy clang-tidy
  install_emscripten
  local sysroot
  sysroot=$(with_emscripten em-config CACHE)/sysroot
  with_emscripten embuilder build sysroot >&2
  "$clang_tidy" --quiet js/native/*.cpp -- -std=c++20 --target=wasm32-unknown-emscripten -msimd128 \
    --sysroot="$sysroot" -isystem "$sysroot/include/compat" -Iinclude -Isrc
}

run_npm() { build_js; }

lint_javascript() {
  install_node_tools
  say "Checking the JavaScript"
  node js/tools/abi.js
  eslint --max-warnings 0 .
  prettier --log-level warn --check js tests/js bench/js bench/interfaces/*.js
  local project
  for project in */tsconfig.json js/tools/tsconfig.json; do
    tsc --project "$project" --noEmit
  done
}
