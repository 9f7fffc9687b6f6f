# shellcheck shell=bash
# The distribution's source packages, for platforms that it has no binaries for. Sourced by ./run.

# fetch_sources PACKAGE...: unpacks each, with the distribution's patches, in build/sources/PACKAGE.
fetch_sources() {
  local folder=$PWD/build/sources package missing=()
  for package; do
    if [[ ! -d $folder/$package ]]; then missing+=("$package"); fi
  done
  ((${#missing[@]} > 0)) || return 0
  has apt-get || die "unpack the sources of ${missing[*]} in build/sources, each in a folder of that name"
  install_packages dpkg-dev
  say "Fetching the sources of ${missing[*]}"
  local apt=$folder/.apt
  list_source_archives "$apt"
  for package in "${missing[@]}"; do
    rm -rf "$apt/download" && mkdir "$apt/download"
    (cd "$apt/download" && private_apt "$apt" source --only-source "$package") ||
      die "could not fetch the source of $package"
    mv "$apt"/download/*/ "$folder/$package"
  done
}

# list_source_archives FOLDER: package lists of our own, so that the system's stay as they are.
list_source_archives() {
  mkdir -p "$1/lists/partial"
  distribution_archives >"$1/sources.list"
  if [[ ! -s $1/sources.list ]]; then
    update_package_lists
    distribution_archives >"$1/sources.list"
  fi
  private_apt "$1" update || die "could not list the distribution's source packages"
}

distribution_archives() {
  local origin
  for origin in Debian Ubuntu; do
    # shellcheck disable=SC2016  # apt fills these in.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
      'Created-By: Packages' "Origin: $origin"
  done | sort -u
}

# private_apt FOLDER ARGUMENT...: shows apt's output only if it fails.
private_apt() {
  local output
  output=$(apt-get -o Acquire::Retries=3 -o "Dir::Etc::SourceList=$1/sources.list" \
    -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$1/lists" -o "Dir::Cache=$1" \
    -o "Dir::Cache::pkgcache=pkgcache.bin" -o "Dir::Cache::srcpkgcache=srcpkgcache.bin" \
    "${@:2}" 2>&1) && return
  printf '%s\n' "$output" >&2
  return 1
}
