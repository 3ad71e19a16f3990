PYTHON ?= python3
BIN := .venv/bin

WINDOWS := $(CURDIR)/build/windows

# Without bytecode, each of the hundreds of processes that the tests start would compile opal anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test test-long test-windows test-browser lint bench bench-browser balance picture clean has-chromium

# Options for the game go in ARGS: make play ARGS="-n 10 -o 12 -z moss"
play: .venv/has-game
	@$(BIN)/opal $(ARGS)

test: .venv/has-tools
	$(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

test-long: .venv/has-tools
	$(BIN)/pytest -q -n auto --dist worksteal -m long $(ARGS)

test-windows: .venv/has-tools build/has-windows
	OPAL_WINDOWS_PYTHON=$(WINDOWS) $(BIN)/pytest -q -m windows $(ARGS)

test-browser: .venv/has-tools .venv/has-playwright build/has-runtime has-chromium
	$(BIN)/pytest -q -m browser tests/browser $(ARGS)

bench: .venv/has-peers
	$(BIN)/python -m benchmarks $(ARGS)

bench-browser: .venv/has-playwright build/has-runtime has-chromium
	$(BIN)/python -m benchmarks.browser

balance: .venv/has-game
	$(BIN)/python -m benchmarks.balance $(ARGS)

picture: .venv/has-tools
	$(BIN)/python -m tools.screenshot

lint: .venv/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf .venv build dist .*_cache .hypothesis

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "opal needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-game: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/has-tools: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/has-game

.venv/has-peers: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[bench]'
	@touch $@

.venv/has-playwright: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[browser]'
	@touch $@

build/has-runtime: src/opal/cli/commands/web/runtime.py | .venv/has-playwright
	mkdir -p build/runtime
	npm install --prefix build/runtime --no-save --no-audit --no-fund --ignore-scripts \
		$$($(BIN)/python -c 'from opal.cli.commands.web import runtime; print(runtime.NPM_PACKAGES)')
	@touch $@

has-chromium:
	@tools/install-chromium

build/has-windows: tools/make-windows-python | $(BIN)/pip
	PATH="$(CURDIR)/$(BIN):$$PATH" tools/make-windows-python $(WINDOWS)
	@touch $@
