export PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --no-compile --constraint packages/constraints.txt --editable

.PHONY: demo test lint proof setup setup-train setup-test

demo: setup
	$(BIN)/tableside demo $(ARGS)

test: setup-test
	$(BIN)/pytest --numprocesses 3 --dist loadfile --ignore tests/panel $(ARGS)
	$(MAKE) -C firmware test

lint: setup-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=table:vision:models $(BIN)/lint-imports

proof: setup-train
	$(BIN)/python benchmarks/proof.py runs/proof

setup:
	@packages/install-debian packages/run.txt
	@$(MAKE) --silent .venv/installed

setup-train: setup
	@packages/install-debian packages/train.txt
	@$(MAKE) --silent .venv/installed-train

setup-test: setup-train
	@packages/install-debian packages/test.txt
	@$(MAKE) --silent .venv/installed-test

.venv/installed: pyproject.toml packages/constraints.txt
	@echo "Installing Tableside into .venv"
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

.venv/installed-%: .venv/installed
	@echo "Installing the extra [$*]"
	$(INSTALL) ".[$*]"
	touch $@
