PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
PYTEST_FLAGS ?= -m "not slow"

.PHONY: demo test lint generate cassettes bench

demo: .venv/.runs
	$(BIN)/watchword demo

# Without bytecode, each server that a test starts would compile the framework again.
test: .venv/.develops
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --dist loadfile -ra $(PYTEST_FLAGS)

lint: .venv/.develops
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/watchword generate --check
	$(BIN)/watchword reference --check

generate: .venv/.runs
	$(BIN)/watchword generate
	$(BIN)/watchword reference

cassettes: .venv/.develops
	$(BIN)/pytest tests/vendors --record-cassettes=simulated

bench: .venv/.runs
	$(INSTALL) --editable '.[bench]'
	$(BIN)/python benchmarks/run.py $(PARTS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.runs: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/.develops: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.runs
