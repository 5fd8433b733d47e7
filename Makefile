export PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --no-compile --constraint packages/constraints.txt --editable

.PHONY: demo test lint proof setup setup-train setup-test debian-train debian-test

demo: setup
	$(BIN)/tableside demo $(ARGS)

# The workers fill the cores between them, and the threads of each would only spin.
test: export OMP_NUM_THREADS := 1
test: export OPENBLAS_NUM_THREADS := 1
test: setup-test
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder --ignore tests/panel $(ARGS)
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

# Each takes minutes, so Debian's packages and Python's are installed side by side.
setup-train: setup
	@$(MAKE) --silent --jobs 2 debian-train .venv/installed-train

setup-test: setup
	@$(MAKE) --silent --jobs 2 debian-test .venv/installed-test

debian-train:
	packages/install-debian packages/train.txt

debian-test:
	packages/install-debian packages/train.txt packages/test.txt

.venv/installed: pyproject.toml packages/constraints.txt
	@echo "Installing Tableside into .venv"
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

.venv/installed-test: .venv/installed-train

.venv/installed-%: .venv/installed
	@echo "Installing the extra [$*]"
	$(INSTALL) ".[$*]"
	touch $@
