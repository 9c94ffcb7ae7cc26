#!/usr/bin/env bash
# Builds each example in place and checks it. `test.sh npu` checks it on an NPU.
set -euo pipefail
for setup in "$(dirname "${BASH_SOURCE[0]}")"/*/setup.py; do
  (
    cd "$(dirname "$setup")"
    "${PYTHON:-python}" setup.py --quiet build_ext --inplace
    "${PYTHON:-python}" check.py "$@"
    echo "PASS $(basename "$PWD")"
  )
done
