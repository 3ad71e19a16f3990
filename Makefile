PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint clean

# Options for the game go in ARGS: make play ARGS="-n 10 -o 12 -z moss"
play: .venv/has-game
	@$(BIN)/opal $(ARGS)

test: .venv/has-tools
	$(BIN)/pytest -q -n auto $(ARGS)

lint: .venv/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf .venv dist .*_cache .hypothesis

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "opal needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-game: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/has-tools: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/has-game
