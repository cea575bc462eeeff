PYTHON ?= python3
PORT ?= 8000
# The real data that `make test-full` uses.
REAL_DATA ?= ../shared/data
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check

.PHONY: run test test-full lint requirements

run: .venv/installed
ifdef DATA
	$(BIN)/muchmore load "$(DATA)"
endif
	$(BIN)/muchmore serve --port $(PORT)

test: .venv/installed-dev
	$(BIN)/pytest -q -n 2

test-full: .venv/installed-dev
	MUCHMORE_REAL_DATA="$(REAL_DATA)" $(BIN)/pytest -q -m full

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	MUCHMORE_HOME=.venv/lint-home $(BIN)/mypy
	$(BIN)/lint-imports

# Pins the versions that pyproject.toml resolves to today.
requirements:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/pip install --quiet ".[dev,servers]"
	build/pins/bin/pip freeze --exclude muchmore > requirements.txt

.venv/installed: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "MuchMore needs Python 3.11 or newer.")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) --constraint requirements.txt --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(PIP) --constraint requirements.txt --editable ".[dev,servers]"
	touch $@
