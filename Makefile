PYTHON ?= python3
BIN := .venv/bin
NATIVE := $(shell find native alignment grammar decoder -name '*.cc' -o -name '*.hh')

.PHONY: run test lint format sanitize

run: .venv/.run
	$(BIN)/redraft demo

test: .venv/.test
	$(BIN)/pytest

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/clang-format --dry-run --Werror $(NATIVE)
	mkdir -p build/types && ln -sfn ../.. build/types/redraft
	$(BIN)/mypy

format: .venv/.test
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	$(BIN)/clang-format -i $(NATIVE)

# Building without isolation keeps the compiler's output, so that a rebuild is quick.
.venv/.build:
	@command -v $(CXX) >/dev/null || command -v c++ >/dev/null || \
	  { echo "Redraft needs a C++20 compiler: apt install g++ (Debian, Ubuntu) or dnf install gcc-c++"; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --upgrade pip setuptools scikit-build-core nanobind cmake ninja numpy cython
	touch $@

.venv/.test: EXTRAS := [dev]
.venv/.run .venv/.test: .venv/.build pyproject.toml CMakeLists.txt $(NATIVE)
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/pip install --no-build-isolation --editable '.$(EXTRAS)'
	touch $@ .venv/.run
