PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
TEMPLATES = $(shell find templates -name '*.html')

# Without cached bytecode, every process of a test run compiles the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test quick test-postgres check format bench

run: .venv/has-site
	@$(BIN)/cardsite serve --host $(HOST) --port $(PORT)

test: .venv/has-dev
	$(BIN)/pytest --numprocesses auto

quick: .venv/has-dev
	$(BIN)/pytest --numprocesses auto -m "not slow"

test-postgres: .venv/has-dev
	$(BIN)/python -m tests.postgres --numprocesses auto

check: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@$(BIN)/djade --check $(TEMPLATES)
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

format: .venv/has-dev
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .
	@$(BIN)/djade $(TEMPLATES)

bench: .venv/has-dev .venv/has-bench
	$(BIN)/python -m tests.benchmarks $(ONLY)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-site: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Cardsite into .venv ..."
	@$(INSTALL) .
	@touch $@

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Cardsite and its $* tools into .venv ..."
	@$(INSTALL) ".[$*]"
	@touch $@
