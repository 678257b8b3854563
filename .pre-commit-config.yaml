# The hooks run from .venv, which `make lint` sets up.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: .venv/bin/ruff check
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format
        language: system
        types: [python]
      - id: mypy
        name: mypy --strict
        entry: .venv/bin/mypy --strict
        language: system
        files: ^gitops_accel/.*\.py$
        pass_filenames: false
      - id: gitops-accel-validate
        name: gitops-accel validate
        entry: .venv/bin/gitops-accel validate
        language: system
        files: ^fixtures/(specs|generated|manifests/good)/
        types_or: [yaml, json]
        require_serial: true
      - id: gitops-accel-generate-check
        name: gitops-accel generate --check
        entry: .venv/bin/gitops-accel generate --check
        args: [fixtures/specs/mixed.yaml, -o, fixtures/generated/mixed]
        language: system
        pass_filenames: false
        always_run: true
