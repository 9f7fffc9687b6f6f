# shellcheck shell=bash
# The Python tests, on the wheel, installed outside the checkout. Arguments go to pytest.

test_python() (
  run_wheel
  environment=$(mktemp -d)
  trap 'rm -rf "$environment"' EXIT
  say "Installing the wheel in $environment"
  pip_in "$environment" install --no-compile build/dist/*.whl
  run_readme_example "$environment"
  pip_in "$environment" install --no-compile pytest scipy pandas networkx distributed
  CAIRNWAY_FROM_WHEEL=1 "$environment/bin/python" -I -m pytest --quiet -p no:cacheprovider "$@"
)
