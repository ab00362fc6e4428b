# For another Python, name a venv of its own: make test PYTHON=python3.14 VENV=.venv-3.14
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
WEB := clients/tableside_web
SDK := clients/tableside_js
JS_TOOLS := $(addsuffix /node_modules,$(WEB) clients/examples tests/protocol)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c .ci/constraints.txt

.PHONY: run test test-slow test-screens test-release test-engines lint playthroughs schema soak chaos fuzz
.PHONY: bench bench-json bench-scale bench-browser pins js-tools

# Flags go in ARGS: make run ARGS="--port 9000"
run: $(VENV)/.run
	$(BIN)/tableside serve $(ARGS)

# The tests start the command hundreds of times, and it should be compiled only once.
test: export PYTHONDONTWRITEBYTECODE =
test: $(VENV)/.dev js-tools
	$(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

# The tests that take minutes or the network.
test-slow: $(VENV)/.dev js-tools
	$(BIN)/pytest -q -n auto --dist worksteal --timeout 600 -o python_files='slow_*.py' $(ARGS)

# The browser's slow tests, with each game in every way that test-slow takes in turn.
test-screens:
	EVERY_SCREEN=1 $(MAKE) test-slow ARGS="tests/clients/web $(ARGS)"

# What was written against a release, or stored by one, still works.
test-release: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --timeout 600 -o python_files='release_*.py' tests/release $(ARGS)

# A game in Firefox and one in WebKit.
test-engines: $(VENV)/.dev
	$(INSTALL) -e '.[engines]'
	xvfb-run -a $(BIN)/pytest -q --timeout 900 tests/clients/web/engines.py $(ARGS)

lint: $(VENV)/.dev $(JS_TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports
	$(BIN)/mypy clients/examples/bot.py
	$(WEB)/node_modules/.bin/tsc -p $(WEB)
	$(WEB)/node_modules/.bin/tsc -p $(SDK)
	$(WEB)/node_modules/.bin/tsc -p clients/examples
	$(WEB)/node_modules/.bin/tsc -p server/tableside_server/dev/static
	$(WEB)/node_modules/.bin/biome ci --error-on-warnings

# After a change to a message or a view.
schema: $(VENV)/.run
	$(BIN)/tableside schema protocol/schema
	rm -rf $(SDK)/types/generated
	cp -R protocol/schema/types $(SDK)/types/generated

# After a change of rules: records each game's playthroughs anew.
playthroughs: $(VENV)/.dev
	$(BIN)/python -m tests.playthroughs.record

# The long simulations, which hold each game to its tuning targets.
soak: $(VENV)/.dev
	$(BIN)/pytest -q -n auto -rP --timeout 3000 -o python_files='soak_*.py' $(ARGS)

# Hundreds of tables, through kills and a bad network.
chaos: $(VENV)/.dev
	$(BIN)/pytest -q -rP --timeout 3000 tests/chaos/storms.py $(ARGS)

# The fuzz tests, with fresh input and a hundred times as much.
fuzz: $(VENV)/.dev
	FUZZ=100 $(BIN)/pytest -q -n auto --timeout 3000 tests/fuzz $(ARGS)

# The benchmarks need Linux, Node 20 and two cores.
bench: $(VENV)/.dev tests/bench/node_modules
	@$(BIN)/python -m tests.bench.compare

bench-json: $(VENV)/.dev tests/bench/node_modules
	@$(BIN)/python -m tests.bench.compare --json

bench-scale: $(VENV)/.dev tests/bench/node_modules
	@$(BIN)/python -m tests.bench.scale $(ARGS)

bench-browser: $(VENV)/.dev
	@$(BIN)/pytest -q -s --timeout 600 tests/bench/browser.py

# Moves every pinned version to the newest that pyproject.toml allows.
pins: | $(BIN)/python
	$(BIN)/python -m pip install --quiet --upgrade --upgrade-strategy eager -e '.[dev]'
	$(BIN)/python -m pip freeze --exclude-editable > .ci/constraints.txt

# Without npm, the tests that need these are skipped.
js-tools:
	@$(MAKE) --silent $(JS_TOOLS) 2>/dev/null || echo "npm could not install the JavaScript tools."

%/node_modules: %/package-lock.json
	npm --prefix $* ci --silent --no-audit --no-fund --ignore-scripts
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tableside needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV) || { rm -rf $(BIN); exit 1; }

$(VENV)/.run: pyproject.toml .ci/constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

$(VENV)/.dev: pyproject.toml .ci/constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ $(VENV)/.run
