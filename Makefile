PYTHON ?= python3
GITOPS_ACCEL_TOOLS ?= $(CURDIR)/.tools
export GITOPS_ACCEL_TOOLS
# Without cached bytecode, each process that a test starts compiles its imports again.
unexport PYTHONDONTWRITEBYTECODE

BIN := .venv/bin
INSTALLED := .venv/.installed
DEV_INSTALLED := .venv/.dev-installed
CONDA_INSTALL := micromamba create --yes --quiet --override-channels --channel conda-forge --prefix
CATCH_MISTAKE := $(BIN)/gitops-accel validate fixtures/manifests/bad --spec fixtures/specs/mixed.yaml

.PHONY: demo test lint tools fixtures differential benchmarks

demo: $(INSTALLED)
	@rm -rf build/demo
	$(BIN)/gitops-accel generate fixtures/specs/mixed.yaml -o build/demo
	@printf '\nThe tree is in build/demo. Next, a manifest with a mistake in it:\n\n'
	@echo $(CATCH_MISTAKE)
	@$(CATCH_MISTAKE) > build/demo.txt; status=$$?; cat build/demo.txt; test $$status -eq 1 && grep -q 'notebook.yaml:[0-9]' build/demo.txt
	@printf '\nThe mistake was caught, with no cluster.\n'

test: $(DEV_INSTALLED)
	PATH="$(GITOPS_ACCEL_TOOLS)/1.34/bin:$$PATH" $(BIN)/pytest --numprocesses auto --maxprocesses 4 \
	  --dist loadgroup --no-loadscope-reorder $(ARGS)

differential: $(DEV_INSTALLED)
	$(BIN)/python -m benchmarks.api_differential $(ARGS)

benchmarks: $(DEV_INSTALLED)
	PATH="$(GITOPS_ACCEL_TOOLS)/1.34/bin:$$PATH" $(BIN)/python -m benchmarks $(ARGS)

lint: $(DEV_INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict

tools:
	@command -v micromamba > /dev/null || { echo 'make tools needs micromamba on PATH.' >&2; exit 1; }
	test -x "$(GITOPS_ACCEL_TOOLS)/1.34/bin/kube-apiserver" || $(CONDA_INSTALL) "$(GITOPS_ACCEL_TOOLS)/1.34" \
	  kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd=3.4.16 kubernetes-helm=4.2.0 kustomize=5.8.1 lua
	test -x "$(GITOPS_ACCEL_TOOLS)/1.34/bin/actionlint" || $(subst create,install,$(CONDA_INSTALL)) \
	  "$(GITOPS_ACCEL_TOOLS)/1.34" actionlint=1.7.12 shellcheck=0.11.0
	test -x "$(GITOPS_ACCEL_TOOLS)/1.24/bin/kube-apiserver" || $(CONDA_INSTALL) "$(GITOPS_ACCEL_TOOLS)/1.24" \
	  kubernetes-server=1.24.3
	test -x "$(GITOPS_ACCEL_TOOLS)/1.22/bin/kube-apiserver" || $(CONDA_INSTALL) "$(GITOPS_ACCEL_TOOLS)/1.22" \
	  kubernetes-server=1.22.4

fixtures: $(DEV_INSTALLED)
	$(BIN)/python -m scripts.write_references
	rm -rf fixtures/generated
	for spec in fixtures/specs/*.yaml; do \
	  $(BIN)/gitops-accel generate "$$spec" -o "fixtures/generated/$$(basename "$$spec" .yaml)" || exit; \
	done

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: set PYTHON=...")'
	$(PYTHON) -m venv .venv

$(INSTALLED): pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(DEV_INSTALLED): pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(INSTALLED)
