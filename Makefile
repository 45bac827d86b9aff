PYTHON ?= python3
BIN := .venv/bin
FOLDERS := hub firmware sim provisioning enclosures
# What an install is made from: it also unpacks the pages' libraries and draws the token's fonts.
RECIPE := pyproject.toml setup.py constraints.txt package-lock.json firmware/gfx/icons.py $(wildcard tools/fonts/*.py)
export PATH := $(CURDIR)/$(BIN):$(PATH)
# Tests and benchmarks start many hubs, and none should have to compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint installs bench docs guide tools

demo: .venv/installed  ## A hub with a table mid-fight. Pass flags as: make demo FLAGS="--port 9000"
	$(BIN)/tablekeep demo $(FLAGS)

test: lint  ## Linters, type checks and tests
	$(BIN)/pytest -q -n 2 --dist loadfile

lint: tools build/typing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy $(foreach folder,$(filter-out firmware,$(FOLDERS)),-p tablekeep.$(folder))
	$(BIN)/mypy setup.py bench/*.py tools/*.py tools/fonts tools/guide tools/srd tools/messages
	MYPYPATH=firmware:sim/device:tools/stubs $(BIN)/mypy --cache-dir .mypy_cache/firmware firmware sim/device/*.py
	PYTHONPATH=build/typing $(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/python -m tools.view_types
	npx tsc

installs: tools  ## Installs from the folder, a wheel and a git URL, and runs each outside the checkout
	$(BIN)/pytest -q -m installs tests/test_installs.py

bench: tools
	cd bench/peer && npm ci --ignore-scripts --no-audit --no-fund
	$(BIN)/python -m bench.speed
	$(BIN)/python -m bench.editions
	$(BIN)/python -m bench.radio
	$(BIN)/python -m bench.drawing
	$(BIN)/python -m bench.pages
	$(BIN)/python -m bench.dice
	$(BIN)/python -m bench.maps

docs: tools  ## The generated reference
	$(BIN)/python -m tools.reference

guide: tools  ## The guide's film and pictures, and the README's screenshots
	$(BIN)/pip install -q -c constraints.txt -e '.[guide]'
	$(BIN)/python tools/programs.py film
	$(BIN)/python -m tools.guide

tools: node_modules/.package-lock.json

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Tablekeep needs Python 3.11 or later: make PYTHON=python3.11 ...")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh tools/system_package.sh python3-venv python3
	$(PYTHON) -m venv .venv

.venv/installed: $(RECIPE) | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e .
	touch $@

.venv/installed-dev: $(RECIPE) tools/programs.py | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e '.[dev]'
	$(BIN)/python tools/programs.py
	touch .venv/installed $@

node_modules/.package-lock.json: .venv/installed-dev
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@

# mypy can follow neither setup.py's package_dir nor a stub that lies loose in site-packages, so it gets links.
build/typing: | tools
	mkdir -p $@/tablekeep
	cd $@ && ln -sf ../../.venv/lib/python*/site-packages/manifold3d.pyi .
	for folder in $(FOLDERS); do ln -sfn ../../../$$folder $@/tablekeep/$$folder; done
