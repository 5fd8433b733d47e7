export PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --no-compile --constraint packages/constraints.txt --editable

# pip compiles nothing here, so without a cache every start would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

# Only training needs torch, which is a download of several gigabytes.
with_torch = $(shell grep -rlE --include='*.py' '^\s*(import|from) (torch|ultralytics)' $(1))
TORCH_TESTS = $(call with_torch,tests)
TORCH_SOURCE = $(call with_torch,table vision benchmarks)

.PHONY: help demo test test-quick test-training lint proof
.PHONY: setup setup-test setup-train debian-test debian-train

help: ## List these targets.
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' Makefile

demo: setup ## Play the demo in your browser.
	$(BIN)/tableside demo $(ARGS)

# The workers fill the cores between them, and the threads of each would only spin.
test test-quick: export OMP_NUM_THREADS := 1
test test-quick: export OPENBLAS_NUM_THREADS := 1

test: setup-test ## Run every test that needs no torch. ARGS="..." goes to pytest.
	@$(MAKE) --silent -C firmware emulator build/parse-frames
	$(BIN)/pytest --numprocesses 4 --dist loadfile --no-loadscope-reorder \
		$(addprefix --ignore ,$(TORCH_TESTS)) $(ARGS)

test-quick: .venv/installed-test ## Run the tests that take seconds: rules, settings and dealing.
	$(BIN)/pytest --quiet --numprocesses 2 tests/rules tests/settings tests/play/dealing $(ARGS)

test-training: setup-test ## Install torch, and test training, export and a user's own .pt file.
	@$(MAKE) --silent setup-train
	$(BIN)/mypy
	$(BIN)/pytest $(TORCH_TESTS)
	.ci/training-fingerprint >.ci/training-passed

lint: .venv/installed-test ## Run ruff, mypy --strict and import-linter.
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --follow-imports silent $(addprefix --exclude ,$(TORCH_SOURCE))
	PYTHONPATH=table:vision:models $(BIN)/lint-imports

proof: setup-test ## Render 300 hands and score the prompts. It takes an hour.
	$(BIN)/python benchmarks/proof.py runs/proof

setup: ## Install Tableside into .venv.
	@packages/install-debian packages/run.txt
	@$(MAKE) --silent .venv/installed

# Each takes a while, so Debian's packages and Python's are installed side by side.
setup-test: setup ## Also install what the tests need.
	@$(MAKE) --silent --jobs 2 debian-test .venv/installed-test

setup-train: setup ## Also install what training needs, which is 6 GB.
	@$(MAKE) --silent --jobs 2 debian-train .venv/installed-train

debian-train:
	packages/install-debian packages/train.txt

debian-test:
	packages/install-debian packages/train.txt packages/test.txt

.venv/installed: pyproject.toml packages/constraints.txt
	@echo "Installing Tableside into .venv"
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

.venv/installed-%: .venv/installed
	@echo "Installing the extra [$*]"
	$(INSTALL) ".[$*]"
	touch $@
