# shellcheck shell=bash
# Builds the Python package. Sourced by ./run.

# A python3 that can make environments and compile modules.
install_python() {
  local has_headers='import ensurepip, os, sys, sysconfig
sys.exit(not os.path.exists(sysconfig.get_path("include") + "/Python.h"))'
  python3 -c "$has_headers" 2>/dev/null || install_packages python3 python3-dev python3-venv
}

# pip_in ENVIRONMENT COMMAND [ARGUMENT...]: makes the environment if there is none.
pip_in() {
  [[ -x $1/bin/pip ]] || python3 -m venv "$1"
  "$1/bin/pip" --quiet --disable-pip-version-check "${@:2}"
}

# Puts the module's headers in build/tools, and names the CMake options that compile it in place.
# shellcheck disable=SC2034  # ./run reads it.
python_options=(-DCAIRNWAY_PYTHON=ON "-DPython_EXECUTABLE=$PWD/build/tools/bin/python")
install_python_headers() {
  install_python
  pip_in build/tools install --no-compile 'nanobind>=3.1,<4' 'numpy>=2'
}

# Has pip compile in a tree as deep as build/release, so that ccache finds what that has compiled.
share_objects_with_pip() {
  export SKBUILD_BUILD_DIR=build/wheel CXX=${CXX:-c++}
  if has ccache; then export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER:-ccache}; fi
}

# The Debian packages whose code is in an unpacked wheel: its shared libraries, and what is compiled
# into the module.
bundled_packages() {
  local library name
  for library in "$1"/cairnway.libs/*; do
    # auditwheel has added a hash to each name.
    name=$(basename "$library" | sed -E 's/-[0-9a-f]{8}\././')
    dpkg-query --search "*/$name" | cut -d: -f1 | head -1
  done
  printf '%s\n' libagg-dev libstb-dev fonts-dejavu-core
}

# add_licences FOLDER: to an unpacked wheel, with the full texts that Debian's files only refer to.
add_licences() {
  local packages package text licences=("$1"/*.dist-info/licenses)
  local bundled=${licences[0]}/bundled site=(build/tools/lib/python*/site-packages)
  mkdir -p "$bundled"
  packages=$(bundled_packages "$1")
  for package in $packages; do cp "/usr/share/doc/$package/copyright" "$bundled/$package"; done
  for text in /usr/share/common-licenses/*; do
    if grep -qrE "$text([^-]|$)" "$bundled"; then cp "$text" "$bundled"; fi
  done
  cp "${site[0]}"/nanobind-*.dist-info/licenses/LICENSE "$bundled/nanobind"
  sed '/\*\//q' "${site[0]}/nanobind/ext/robin_map/include/tsl/robin_map.h" >"$bundled/robin_map"
}

# The distribution's libtiff needs libjbig, which is under the GPL. This is the same one without it.
build_libtiff_without_jbig() {
  fetch_sources tiff
  say "Building libtiff without JBIG in build/libtiff"
  cmake -S build/sources/tiff -B build/libtiff -G Ninja --log-level=ERROR -DCMAKE_C_FLAGS='-O2 -w' \
    -Djbig=OFF -Dcxx=OFF -Dtiff-{tools,tests,contrib,docs}=OFF >/dev/null
  cmake --build build/libtiff --target tiff >&2
}

# Leaves a self-contained wheel in build/dist.
run_wheel() {
  set_up ccache
  install_python_headers
  pip_in build/tools install --no-compile auditwheel patchelf wheel
  share_objects_with_pip
  say "Building the wheel in build/wheel"
  rm -rf build/wheel build/dist
  pip_in build/tools wheel --no-deps --wheel-dir build/wheel/plain .
  PATH=$PWD/build/tools/bin:$PATH
  if [[ $(ldd build/wheel/python/cairnway/_core.*.so) == *libjbig* ]]; then
    build_libtiff_without_jbig
  fi
  LD_LIBRARY_PATH=$PWD/build/libtiff/libtiff${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
    auditwheel repair --strip --wheel-dir build/wheel/repaired build/wheel/plain/*.whl \
    2>build/wheel/repair.log || die "$(cat build/wheel/repair.log)"
  wheel unpack --dest build/wheel/unpacked build/wheel/repaired/*.whl >/dev/null
  [[ -z $(find build/wheel/unpacked -name 'libjbig*') ]] || die "the wheel would hold libjbig"
  add_licences build/wheel/unpacked/cairnway-*
  mkdir build/dist
  wheel pack --dest-dir build/dist build/wheel/unpacked/cairnway-* >&2
}

# run_readme_example ENVIRONMENT: from another folder, so that only what is installed is found.
run_readme_example() {
  local example
  # shellcheck disable=SC2016  # The backquotes are Markdown's.
  example=$(sed -n '/^```python$/,/^```$/{/^```/!p}' README.md)
  [[ -n $example ]] || die "README.md has no Python example"
  (cd "$1" && bin/python -I -c "$example")
}
