# shellcheck shell=bash
# Installs the last commit with pip from a git URL, outside the checkout, and runs README's example.

test_python_git() (
  set_up ccache git
  install_python
  share_objects_with_pip
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  say "Installing from git+file://$PWD"
  TMPDIR=$scratch CCACHE_BASEDIR=$scratch pip_in "$scratch/environment" install "git+file://$PWD"
  run_readme_example "$scratch/environment"
)
