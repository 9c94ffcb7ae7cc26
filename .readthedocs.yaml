version: 2

build:
  os: ubuntu-24.04
  tools:
    python: "3.11"
  jobs:
    # The API reference is generated. The model need not be compiled for that.
    pre_build:
      - PYTHONPATH=api_catalog python -m asc_catalog.generate

python:
  install:
    - requirements: requirements/run.txt
    - requirements: requirements/docs.txt

sphinx:
  configuration: docs/conf.py
  fail_on_warning: true
