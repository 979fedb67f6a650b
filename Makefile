# `make` runs the pipeline and `make test` the tests. Each builds what it needs under .envs/.
# OPTIONS goes to Snakemake or pytest: make OPTIONS="--dry-run".
SHELL := bash
LAUNCHER := .envs/launcher
INSTALLER := $(shell for tool in micromamba mamba conda; do command -v $$tool && break; done)
IN_LAUNCHER := PATH="$$PWD/$(LAUNCHER)/bin:$$PATH" SNAKEMAKE_CONDA_PREFIX="$${SNAKEMAKE_CONDA_PREFIX:-$$PWD/.envs}"

.PHONY: all test lint

all: $(LAUNCHER)/.built
	$(IN_LAUNCHER) snakemake --cores 8 --use-conda all $(OPTIONS)

test: $(LAUNCHER)/.dev
	$(IN_LAUNCHER) python -m pytest $(OPTIONS)

lint: $(LAUNCHER)/.dev
	$(IN_LAUNCHER) bash -ec 'ruff check .; ruff format --check .; mypy; snakefmt --check Snakefile rules; snakemake --lint'

$(LAUNCHER)/.built: envs/launcher.yaml
ifeq ($(INSTALLER),)
	@echo "make needs conda, mamba or micromamba. Miniforge has them: https://conda-forge.org/download/"
	@echo "Without them, Python 3.14 runs everything but the neural systems:"
	@echo "    pip install . && morphloom run --config effort=quick"
	@exit 1
endif
ifneq ($(words $(CURDIR)),1)
	@echo "Snakemake cannot start a conda whose path has a space, and make would put one in $(CURDIR)."
	@echo "Move this folder. A project that 'morphloom init' starts can be anywhere."
	@exit 1
endif
	rm -rf $(LAUNCHER)
	"$(INSTALLER)" env create --yes --quiet --prefix "$$PWD/$(LAUNCHER)" --file envs/launcher.yaml
	touch $@

$(LAUNCHER)/.dev: $(LAUNCHER)/.built pyproject.toml
	$(LAUNCHER)/bin/python -m pip install --quiet --editable ".[dev]"
	touch $@
