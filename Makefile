# Each target sets up what it needs in .venv, given Python and a C++ compiler.
# To use an environment that has the requirements already, give PYTHON=/path/to/its/python.

VENV := .venv
PYTHON ?= $(VENV)/bin/python
PYTHON_FOR_VENV ?= python3
TORCH := torch==2.13.0

ifeq ($(PYTHON),$(VENV)/bin/python)
needs = $(addprefix $(VENV)/.has-,$(1))
else
export PYTHONPATH := $(CURDIR)/api_catalog:$(CURDIR)/ir:$(CURDIR)/codegen:$(CURDIR)/runtime:$(CURDIR)/frontend
endif

INSTALL = flock $(VENV) $(PYTHON) -m pip install --quiet
# A program that was installed beside $(PYTHON).
tool = "$$($(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("scripts"))')/$(1)"
CXX_FILES = $(shell find runtime/model runtime/bindings runtime/compile_api runtime/asc_runtime/pytorch \
	-name generated -prune -o \( -name '*.cc' -o -name '*.h' -o -name '*.inc' \) -print)
# Compiled here as pip would, since many containers set PYTHONDONTWRITEBYTECODE.
PACKAGES = api_catalog/asc_catalog ir/asc_ir codegen/asc_codegen runtime/asc_runtime frontend/asc
BAZEL_FILES = WORKSPACE $(filter-out bazel-%,$(wildcard *.bazel */*.bazel */*/*.bazel */*.bzl */*/*.bzl))

TORCH_PROJECTS := tests/runtime/test_torch_examples.py

# Says that a part of `make test` cannot run here. Under CI that is a failure.
skip = { echo "SKIPPED: $(1)"; test -z "$(CI)"; }

.PHONY: run test lint test-model test-sanitizers test-python test-bazel test-projects
.PHONY: docs format benchmark native generate lock clean

run: native $(call needs,asc)
	$(PYTHON) tutorials/quickstart.py

# Side by side, since several of the steps use only one core.
test:
	@$(MAKE) --jobs=3 --no-print-directory test-python test-bazel lint test-model

lint: native $(call needs,asc lint test docs)
	$(PYTHON) -m ruff check
	$(PYTHON) -m ruff format --check
	$(PYTHON) -m mypy
	$(call tool,lint-imports) --no-logo
	@$(call tool,clang-format) --dry-run --Werror $(CXX_FILES)

test-model: native $(call needs,asc)
	@if echo '#include <doctest/doctest.h>' | $(CXX) $(CXXFLAGS) -x c++ -E - >/dev/null 2>&1; then \
		$(PYTHON) -m ninja -f build/native/build.ninja -j 2 build/native/model_tests && \
		build/native/model_tests; \
	else $(call skip,the model's C++ tests need doctest (apt install doctest-dev)); fi

test-sanitizers: $(call needs,run)
	$(PYTHON) -m build_tools.native build/native/address/model_tests build/native/thread/model_tests
	build/native/address/model_tests
	build/native/thread/model_tests

test-python: native $(call needs,asc lint test torch)
	MAKEFLAGS= $(PYTHON) -m pytest --numprocesses=auto --dist=worksteal --ignore=$(TORCH_PROJECTS)

# What the targets above have run is not run again under Bazel.
test-bazel: native $(call needs,asc test)
	@if ./bazelw --version && ./bazelw buildifier --version >/dev/null; then \
		./bazelw buildifier -mode=check -lint=warn $(BAZEL_FILES) && \
		./bazelw test //... --config=bazel_only; \
	else $(call skip,the Bazel tests and the manual's build need Bazel and buildifier); fi

test-projects: native $(call needs,asc test torch)
	./bazelw --version
	MAKEFLAGS= $(PYTHON) -m pytest --numprocesses=2 --dist=loadfile -o pythonpath=tests/runtime \
		bazel/tests/test_workspaces.py $(TORCH_PROJECTS)

docs: generate $(call needs,docs)
	$(PYTHON) -m sphinx --fail-on-warning --quiet --doctree-dir build/doctrees docs build/html
	@echo "The manual starts at build/html/index.html"

format: $(call needs,lint)
	$(PYTHON) -m ruff check --fix-only --quiet
	$(PYTHON) -m ruff format
	@$(call tool,clang-format) -i $(CXX_FILES)
	@./bazelw buildifier -lint=fix $(BAZEL_FILES)

# Give PYASC=/path/to/python, of an environment with pyasc, to compare with it too.
# Give BAZEL=1 to time Bazel's builds too.
benchmark: native $(call needs,asc)
	$(PYTHON) -m benchmarks $(if $(PYASC),--pyasc "$(PYASC)") $(if $(BAZEL),--bazel)

native: $(call needs,run)
	$(PYTHON) -m build_tools.native
	@$(PYTHON) -m compileall -q $(PACKAGES)

generate: $(call needs,run)
	PYTHONPATH=api_catalog $(PYTHON) -m asc_catalog.generate

lock: $(call needs,run)
	$(PYTHON) -m build_tools.lock

clean:
	rm -rf build dist docs/api runtime/asc_runtime/native
	find api_catalog ir codegen runtime frontend tests -name generated -prune -exec rm -rf {} +

$(VENV)/.has-pip:
	@$(PYTHON_FOR_VENV) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "error: asc-sdk needs Python 3.11 or later. Name one in PYTHON_FOR_VENV."; false; }
	$(PYTHON_FOR_VENV) -m venv $(VENV)
	@touch $@

$(VENV)/.has-%: requirements/%.txt $(VENV)/.has-pip
	$(INSTALL) --constraint requirements/run.txt --requirement $<
	@touch $@

# The build waits for these packages, so they go first.
$(addprefix $(VENV)/.has-,docs lint test): | $(VENV)/.has-run

$(VENV)/.has-torch: $(VENV)/.has-run
	$(INSTALL) $(TORCH)
	@touch $@

# After `native`, which shows its progress, and leaves pip nothing to compile.
$(VENV)/.has-asc: pyproject.toml setup.py $(VENV)/.has-run | native
	$(INSTALL) --no-build-isolation --no-deps --editable .
	@touch $@
