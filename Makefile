# Each target first installs what it needs. `make test BPY=4.2` uses another Blender: 4.2, 4.5,
# 5.0, … or `newest`. `make test ARGS="-k mirror"` passes arguments to pytest.

BPY ?= 4.5
VENV := $(if $(filter 4.5,$(BPY)),.venv,.venv-$(BPY))
RUN := $(VENV)/bin/python
READY := $(VENV)/ready
SCRIPT := pvpp_addon/present/playable/script
SCRIPT_LINT := tools/script-lint
VALIDATOR := tests/consumers/node_modules/gltf-validator
# The tests that run in Windows' own Python. Wine makes no links, so those of links are left out.
ON_WINDOWS := tests/windows/inside tests/ui/core/test_every_operator.py \
	$(patsubst %,tests/cli/test_%.py,patterns program terminal) \
	tests/formats/packs tests/formats/test_other_systems.py tests/formats/pvpp/test_writer.py
# Only a run that reaches its end writes this. Wine can abort with the status 0.
WINDOWS_REPORT := out/windows.xml

.PHONY: help setup demo pictures zip test test-presets test-window test-consumers test-versions \
	test-quick test-windows lint bench clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-16s%s\n", $$1, $$2 }' Makefile

setup: $(READY) ## Make the virtual environment, with bpy and the pvpp command

demo: $(READY) ## Build a hall, say who is seen, and leave pictures, a .blend and a page in out/demo
	$(RUN) docs/demo.py out/demo

pictures: $(VENV)/ready-to-browse test-window ## Make the pictures of the README and the manual again
	@tools/need chromium=chromium
	$(RUN) docs/pictures.py

zip: $(READY) ## Build the extension into dist/
	$(RUN) tools/build_zip.py dist

test: $(READY) ## Run the tests that need no window
	$(RUN) -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

test-presets: $(READY) ## Prove again that each built-in puzzle is fair
	$(RUN) -m pytest tests/presets $(ARGS)

test-window: $(READY) ## Run the tests that click in a real Blender window
	bash tests/windowed/windowed-blender setup
	$(RUN) -m pytest tests/windowed $(ARGS)

test-consumers: $(VENV)/ready-to-browse $(VALIDATOR) ## Open the exports in Chromium and the glTF validator
	@tools/need chromium=chromium
	$(RUN) -m pytest tests/consumers $(ARGS)

test-windows: $(READY) ## Run Windows' own Python and Blender under Wine, and compare with Linux
	@tools/windows-python
	$(RUN) -m pytest tests/windows/test_same_as_linux.py $(ARGS)
	@rm -f $(WINDOWS_REPORT)
	tools/windows-python -m pytest -p no:cacheprovider --junitxml $(WINDOWS_REPORT) -k "not link" \
		$(ON_WINDOWS) $(ARGS)
	test -s $(WINDOWS_REPORT)

test-versions: ## Run the tests on Blender 4.2, 4.5 and the newest 5.x
	@tools/each-version "4.2 4.5 newest" test

test-quick: ## Run a short pass of them on the versions that `make test` leaves out
	@tools/each-version "4.2 newest" test ARGS="-q -m quick --numprocesses 0"

lint: $(VENV)/ready-to-lint $(SCRIPT_LINT)/node_modules ## Check style and types
	$(RUN) -m ruff check
	$(RUN) -m ruff format --check
	$(RUN) -m mypy
	$(SCRIPT_LINT)/node_modules/.bin/tsc --project $(SCRIPT_LINT)
	$(SCRIPT_LINT)/node_modules/.bin/eslint --config $(SCRIPT_LINT)/eslint.config.js $(SCRIPT)

bench: $(READY) ## Measure the product beside its baselines
	@status=0; for file in tests/benchmarks/bench_*.py; do \
		name=$$(basename $$file .py); echo "== $$name"; \
		$(RUN) -m tests.benchmarks.$$name || status=1; \
	done; exit $$status

clean: ## Remove what was built, but not the virtual environments
	rm -rf build dist out

$(READY): pyproject.toml
	@tools/make-venv $(VENV) $(BPY)
	@touch $@

$(VENV)/ready-to-lint: $(READY)
	$(RUN) -m pip install --quiet --disable-pip-version-check --editable ".[lint]"
	@touch $@

$(VENV)/ready-to-browse: $(READY)
	$(RUN) -m pip install --quiet --disable-pip-version-check --editable ".[browser]"
	@touch $@

$(SCRIPT_LINT)/node_modules: $(SCRIPT_LINT)/package.json
	@tools/need node=nodejs npm=npm
	npm install --prefix $(SCRIPT_LINT) --include=dev --no-package-lock --silent
	@touch $@

$(VALIDATOR):
	@tools/need node=nodejs npm=npm
	npm install --prefix tests/consumers --no-save --no-package-lock --silent gltf-validator
