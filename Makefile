PYTHON_VERSION := $(shell cat .python-version)
PYTHON ?= python$(PYTHON_VERSION)
CORES ?= 2
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: install demo test lint format benchmark models pins

install: .venv/.installed
	@sh envs/install_programs.sh

.venv/.installed: .python-version pyproject.toml requirements.txt
	@$(PYTHON) --version 2>/dev/null | grep -qF 'Python $(PYTHON_VERSION).' || \
		{ echo 'pirnascope needs Python $(PYTHON_VERSION): install it, or set PYTHON to its path' >&2; exit 1; }
	@sh envs/install_programs.sh venv $(PYTHON)
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	@# The first call compiles, so that the user's first one is quick.
	@$(BIN)/python -c 'import pirnascope; pirnascope.load_model("fly").score("TGCA" * 6)'
	touch $@

demo: install
	$(BIN)/snakemake --cores $(CORES) --configfile config/demo.yaml --quiet rules host
	@echo "Open results/report.html. Its species is simulated."

test: lint
	@sh envs/install_programs.sh browser
	$(BIN)/pytest --numprocesses $(CORES) --dist loadscope

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/mypy
	$(BIN)/lint-imports

format: install
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	$(BIN)/snakefmt Snakefile rules

benchmark: install
	$(BIN)/python benchmarks/run.py $(ONLY)

# The known RNAs come first, as each model takes a copy of them.
models: install
	$(BIN)/snakemake results/models/known_rnas.npz --cores $(CORES) --configfile config/shipped_models.yaml
	cmp -s results/models/known_rnas.npz workflow_scripts/pirnascope/library/known_rnas.npz || \
		cp results/models/known_rnas.npz workflow_scripts/pirnascope/library/
	$(BIN)/snakemake models --cores $(CORES) --configfile config/shipped_models.yaml
	for species in human mouse fly worm; do \
		cp results/models/shipped_$$species/reads.model workflow_scripts/pirnascope/read_model/shipped/$$species.model; \
		cp results/models/shipped_$$species/reads.md docs/cards/$$species.md; \
	done

pins:
	uv pip compile pyproject.toml --extra dev --universal --upgrade --python-version $(PYTHON_VERSION) \
		--fork-strategy fewest --no-header --no-annotate --output-file requirements.txt
