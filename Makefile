PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint test-neo4j test-cassandra test-cluster test-ollama bench bench-stores clicks quality

run: .venv/app
	$(BIN)/yomitoki $(ARGS)

test: .venv/dev
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-neo4j: .venv/dev
	$(BIN)/pytest -m neo4j $(ARGS)

test-cassandra: .venv/dev
	YOMITOKI_TEST_EVERYTHING=1 $(BIN)/pytest -m cassandra $(ARGS)

test-cluster: .venv/dev
	$(BIN)/pytest -m cluster $(ARGS)

test-ollama: .venv/dev
	$(BIN)/pytest -m ollama $(ARGS)

bench: .venv/dev
	$(BIN)/python -m benchmarks.run "$(BOOKS)" "$(QUESTIONS)" $(ARGS)

bench-stores: .venv/dev
	$(BIN)/python -m benchmarks.stores "$(BOOKS)" "$(QUESTIONS)" "$(FILLER)"

clicks: .venv/dev
	$(BIN)/python -m benchmarks.clicks "$(LIBRARY)" "$(BOOK)" "$(QUESTION)"

quality: .venv/dev
	$(BIN)/python -m benchmarks.quality "$(BOOKS)" $(GOLD) $(ARGS)

.venv/app: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "Yomitoki needs Python 3.11 to 3.14: make PYTHON=python3.11")'
	@echo "Installing Yomitoki and its libraries into .venv. This happens once, and takes about two minutes."
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -r requirements.txt --editable .
	touch $@

.venv/dev: .venv/app requirements-dev.txt
	@echo "Installing the tools for tests and checks."
	$(BIN)/pip install --quiet -r requirements-dev.txt
	touch $@
