PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: chat web run install test lint

chat: install
	@$(BIN)/yuanzhuo chat

web: install
	@$(BIN)/yuanzhuo web

run: install
	@$(BIN)/yuanzhuo run

install: $(VENV)/.product

test: $(VENV)/.dev
	$(BIN)/python -m pytest -q -n 2

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11+ is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e . >&2
	@$(BIN)/python -m compileall -q yuanzhuo
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[dev]' >&2
	@$(BIN)/python -m compileall -q yuanzhuo
	@touch $@ $(VENV)/.product
