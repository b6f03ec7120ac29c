PYTHON ?= python3
CORES ?= 8
BIN := .venv/bin
READY := .venv/installed

# Snakemake and uv stop if they cannot write to the user's cache folder.
ifeq ($(shell test -w "$$HOME" || echo no),no)
export XDG_CACHE_HOME ?= $(CURDIR)/.venv/cache
export MPLCONFIGDIR ?= $(CURDIR)/.venv/cache/matplotlib
endif

.PHONY: all install test lint bench pins snapshot

all: $(READY)
	$(BIN)/snakemake --cores $(CORES)

install: $(READY)

test: $(READY)
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/snakefmt --check Snakefile workflow tests/workflow/toy
	.ci/lint_workflow $(BIN)/snakemake

bench: $(READY)
	$(BIN)/uv pip install --quiet --python $(BIN)/python --constraint requirements.txt --editable '.[bench]'
	$(BIN)/python -m benchmarks $(BENCH)

snapshot: $(READY)
	$(BIN)/snakemake --cores $(CORES) snapshot

# After a change to the dependencies in pyproject.toml.
pins: $(READY)
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev \
		--no-header --no-annotate pyproject.toml --output-file requirements.txt

$(READY): .venv/pyvenv.cfg pyproject.toml requirements.txt
	@echo "Installing pokerlab and its libraries into .venv"
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.txt uv
	@$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --requirement requirements.txt --editable .
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pokerlab needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv --clear .venv

# Naming another Python than the one in .venv replaces it.
IDENTITY := -c 'import sys; print(sys.base_prefix, sys.version)' 2>&1
ifneq ($(origin PYTHON),file)
ifneq ($(shell $(PYTHON) $(IDENTITY)),$(shell $(BIN)/python $(IDENTITY)))
.PHONY: .venv/pyvenv.cfg
endif
endif
