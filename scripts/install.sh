# shellcheck shell=bash
# Installs what is missing, and says so. Sourced by ./run.

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'run: %s\n' "$*" >&2
  exit 2
}

has() { command -v "$1" >/dev/null; }

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    die "this needs root, and there is no sudo: $*"
  fi
}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]; }

is_available() { [[ $(LC_ALL=C apt-cache policy "$1" 2>/dev/null) =~ Candidate:\ [0-9] ]]; }

# Runs apt-get, and shows its output only if it fails.
apt_get() {
  local output
  output=$(as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -o DPkg::Lock::Timeout=300 -o Acquire::Retries=3 -y "$@" 2>&1) && return
  printf '%s\n' "$output" >&2
  return 1
}

update_package_lists() {
  if [[ -z ${package_lists_updated-} ]]; then
    say "Updating the package lists"
    apt_get update || say "Some package lists could not be updated"
    package_lists_updated=1
  fi
}

# install_packages REQUIRED... [--optional OPTIONAL...]
install_packages() {
  if ! has apt-get; then
    say "This is not Debian or Ubuntu, so nothing is installed; scripts/packages.sh has the list"
    return
  fi
  local package optional='' missing=() unavailable=build/unavailable-packages
  mkdir -p build
  for package; do
    if [[ $package == --optional ]]; then
      optional=1
    elif ! is_installed "$package" && ! grep -qsxF "$package" "$unavailable"; then
      update_package_lists
      if [[ -z $optional ]] || is_available "$package"; then
        missing+=("$package")
      else
        say "This distribution has no $package"
        # With no lists at all the network is down, and the next run should ask again.
        if is_available cmake; then echo "$package" >>"$unavailable"; fi
      fi
    fi
  done
  if ((${#missing[@]} > 0)); then
    say "Installing ${missing[*]}"
    apt_get install --no-install-recommends "${missing[@]}" || die "could not install ${missing[*]}"
  fi
}

# Ubuntu 22.04's default compiler is older than the GCC 12 that Cairnway needs.
choose_compiler() {
  if [[ -z ${CXX-} ]] && has apt-get && (($(c++ -dumpversion | cut -d. -f1) < 12)); then
    install_packages g++-12
    export CXX=g++-12
  fi
}

# install_python_tool PROGRAM REQUIREMENT: from PyPI into build/tools, which is then on the PATH.
install_python_tool() {
  local tools=$PWD/build/tools
  if [[ ! -x $tools/bin/pip ]]; then
    python3 -c 'import ensurepip' 2>/dev/null || install_packages python3 python3-venv
    python3 -m venv "$tools"
  fi
  if [[ ! -x $tools/bin/$1 ]]; then
    say "Installing $2 from PyPI into build/tools"
    "$tools/bin/pip" install --quiet --disable-pip-version-check "$2"
  fi
  PATH=$tools/bin:$PATH
}
