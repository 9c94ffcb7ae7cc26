PYTHON ?= python3

.PHONY: native test-model

native:
	$(PYTHON) -m build_tools.native

test-model:
	$(PYTHON) -m build_tools.native build/native/model_tests
	build/native/model_tests
