PYTHON ?= python3
# What `make test` installs. The tests of an extra that is left out are skipped.
EXTRAS ?= dev,postgres

BIN := .venv/bin
NATIVE_FOLDERS := native alignment grammar decoder decoder/lm neural/* neural/runtime/kernels
NATIVE := $(wildcard $(foreach folder,$(NATIVE_FOLDERS),$(folder)/*.cc $(folder)/*.hh))
BUILD_INPUTS := pyproject.toml CMakeLists.txt native/kenlm.cmake neural/runtime/kernels.cmake $(NATIVE)
DEVELOPMENT := .venv/.installed-$(EXTRAS)
NPX := npx --no --
PIP := PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/pip --quiet
# Building without isolation keeps the compiler's output, so that a rebuild is quick.
INSTALL := $(PIP) install --no-build-isolation --no-compile
# Only the modules in use are compiled, at their first import. Keep them, or every start is slow.
unexport PYTHONDONTWRITEBYTECODE
# A server that is later started with that variable set finds its modules compiled too.
COMPILE := $(BIN)/python -c 'import redraft.cli.main, redraft.cli.serving, redraft.server.app, redraft.neural.drafter'

.PHONY: run install wheel test test-slow test-scripts lint lint-scripts format sanitize sanitize-address sanitize-thread

run: .venv/.installed
	$(BIN)/redraft demo

install: $(DEVELOPMENT)

wheel: $(DEVELOPMENT)
	rm -rf dist
	$(PIP) wheel --no-build-isolation --no-deps --wheel-dir dist .

# tests/conftest.py makes the groups. Ordered by their number of tests, the slowest would start last.
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup --no-loadscope-reorder

test: $(DEVELOPMENT)
	$(PYTEST) -m "not slow"

test-slow: $(DEVELOPMENT)
	$(PYTEST) -m slow

# The editor's scripts run as they are. Only these two targets and `format` need Node.js.
test-scripts:
	node --test tests/editor/scripts/*.test.js

lint-scripts: $(DEVELOPMENT) node_modules/.package-lock.json
	mkdir -p build && $(BIN)/python -m redraft.server.openapi >build/openapi.json
	$(NPX) openapi-typescript build/openapi.json --default-non-nullable=false --output build/openapi.d.ts
	$(NPX) tsc
	$(NPX) biome ci --error-on-warnings

lint: $(DEVELOPMENT) lint-scripts test-scripts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@$(BIN)/clang-format --dry-run --Werror $(NATIVE)
	mkdir -p build/types && ln -sfn ../.. build/types/redraft
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

format: $(DEVELOPMENT) node_modules/.package-lock.json
	$(NPX) biome check --write
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	@$(BIN)/clang-format -i $(NATIVE)

# Each has its own build of the package, and borrows the dependencies in .venv. Linux with GCC.
sanitize: sanitize-address sanitize-thread

sanitize-address: SANITIZERS := address,undefined,float-cast-overflow
sanitize-address: RUNTIME := libasan.so
sanitize-address: TESTS := tests/native tests/alignment tests/grammar tests/decoder tests/engine
sanitize-thread: SANITIZERS := thread
sanitize-thread: RUNTIME := libtsan.so
sanitize-thread: TESTS := tests/native/test_threads.py
FUZZ_SEEDS ?= 10

# `python -S` hides the editable install. Python frees little at exit, so leaks are not sought.
sanitize-address sanitize-thread: $(DEVELOPMENT)
	$(INSTALL) --no-deps --upgrade --target build/$@/site . \
	  -C build-dir=build/$@/cmake -C install.strip=false -C cmake.define.REDRAFT_SANITIZE=$(SANITIZERS)
	setarch --addr-no-randomize env FUZZ_SEEDS=$(FUZZ_SEEDS) PYTHONMALLOC=malloc OMP_NUM_THREADS=1 \
	  PYTHONPATH="$(CURDIR)/build/$@/site:$$(echo "$(CURDIR)"/.venv/lib/*/site-packages)" \
	  LD_PRELOAD="$$($(CXX) -print-file-name=$(RUNTIME)) libstdc++.so.6" \
	  ASAN_OPTIONS=detect_leaks=0:handle_abort=1 UBSAN_OPTIONS=print_stacktrace=1 TSAN_OPTIONS=halt_on_error=1 \
	  $(BIN)/python -S -m pytest --capture=sys -p no:faulthandler $(TESTS)

# Stops with one line unless the command succeeds.
require = $(if $(shell $(1) >/dev/null 2>&1 && echo yes),,$(error Redraft needs $(2)))
HAS_VERSION := import sys; assert sys.version_info >= (3, 11)
HAS_HEADERS := import ensurepip, sysconfig; open(sysconfig.get_path("include") + "/Python.h")

.venv/.build-tools:
	$(call require,$(CXX) -std=c++20 -include span -E -x c++ /dev/null,a C++20 compiler: apt install g++ or dnf install gcc-c++)
	$(call require,$(PYTHON) -c '$(HAS_VERSION)',Python 3.11 or later: name it as in PYTHON=python3.12)
	$(call require,$(PYTHON) -c '$(HAS_HEADERS)',venv and the Python headers: apt install python3-venv python3-dev)
	@echo "Setting up .venv. The first time, this and the build take a few minutes."
	@$(PYTHON) -m venv .venv
	@$(INSTALL) --upgrade pip setuptools scikit-build-core nanobind cmake ninja numpy cython
	@touch $@

node_modules/.package-lock.json: package.json package-lock.json
	$(call require,npm --version,Node.js 18 or later for this target: apt install nodejs npm)
	npm ci --silent --ignore-scripts

.venv/.installed: .venv/.build-tools $(BUILD_INPUTS)
	@echo "Building and installing Redraft."
	@$(INSTALL) --editable '.[eflomal]'
	@$(COMPILE)
	@touch $@

$(DEVELOPMENT): .venv/.build-tools $(BUILD_INPUTS)
	@echo "Building and installing Redraft[$(EXTRAS)]."
	@$(INSTALL) --editable '.[$(EXTRAS)]'
	@$(COMPILE)
	@touch $@ .venv/.installed
