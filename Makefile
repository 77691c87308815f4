PYTHON ?= python3
PEER_PYTHON ?= python3.14
BIN := .venv/bin
require_python = $(1) -c 'import sys; sys.version_info >= (3, 15) or sys.exit("inkdigit needs Python 3.15 or later, and $(1) is %d.%d. $(2)" % sys.version_info[:2])'

.PHONY: run test lint weights bench browser

run: .venv/runs
	$(BIN)/inkdigit serve $(OPTIONS)

# The tests start hundreds of processes, which must not each compile the source again.
test: .venv/develops browser
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(OPTIONS)

lint: .venv/develops node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/hadolint Dockerfile
	npx --no-install eslint

# Unless told otherwise, glibc hands back each step's large arrays, and the next step faults them in again.
weights: .venv/runs
	MALLOC_MMAP_THRESHOLD_=1000000000 MALLOC_TRIM_THRESHOLD_=1000000000 \
	$(BIN)/inkdigit train --out model/reading/shipped.npz $(OPTIONS)

bench: .venv/benches browser
	$(BIN)/python -m bench $(OPTIONS)

# The system's Chromium if there is one, or if we may install Debian's; otherwise Playwright's own.
browser: .venv/develops
	@command -v chromium-headless-shell >/dev/null \
	|| { [ "$$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release && apt-get update && apt-get install -y chromium-headless-shell; } \
	|| command -v chromium >/dev/null \
	|| $(BIN)/playwright install --with-deps chromium

# The install links each file, so it is repeated when a folder gains or loses one.
.venv/runs: pyproject.toml requirements.txt $(shell find app model static templates -type d -not -name __pycache__)
	@[ ! -e $(BIN)/python ] || $(call require_python,$(BIN)/python,Delete the folder .venv and try again.)
	@[ -e $(BIN)/python ] || $(call require_python,$(PYTHON),Install it and name it: make run PYTHON=python3.15)
	[ -e $(BIN)/pip ] || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt --editable . --config-settings editable_mode=strict
	touch $@

.venv/develops: .venv/runs requirements-dev.txt
	$(BIN)/pip install --quiet --requirement requirements-dev.txt
	touch $@

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund

# ONNX Runtime has no wheel for Python 3.15, so the benchmark's peer has an environment of its own.
.venv/benches: bench/requirements-pp-ocr.txt | .venv/develops
	$(PEER_PYTHON) -m venv .venv/pp-ocr
	.venv/pp-ocr/bin/pip install --quiet --requirement $<
	touch $@
