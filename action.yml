name: gitops-accel validate
description: Check offline that Kubernetes manifests will apply, and that their pods will run on your accelerators.

inputs:
  paths:
    description: Files and folders to check, one per line. The default is the config's folder, else the working directory.
  spec:
    description: The spec of the cluster.
  nodes:
    description: The saved output of `kubectl get nodes -o yaml`, in place of a spec.
  kube-version:
    description: The Kubernetes version, in quotes, such as "1.34".
  config:
    description: The settings to use. The default is the nearest .gitops-accel.yaml.
  strict:
    description: Whether warnings fail the step too, true or false.
    default: "false"
  sarif:
    description: A file to write for code scanning, from the working directory.
  summary:
    description: Whether to put the findings on the run's summary page, true or false.
    default: "true"
  arguments:
    description: Further arguments of `gitops-accel validate`, one per line, such as --crds=crds.yaml.
  working-directory:
    description: Where to run.
    default: .

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.11"
        update-environment: false

    - name: Install gitops-accel
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # With -I, a venv.py or pip.py in the checked repository is not imported.
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/gitops-accel"
        "$RUNNER_TEMP/gitops-accel/bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"

    - name: Validate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SPEC: ${{ inputs.spec }}
        INPUT_NODES: ${{ inputs.nodes }}
        INPUT_KUBE_VERSION: ${{ inputs.kube-version }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_SUMMARY: ${{ inputs.summary }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
      run: |
        command=("$RUNNER_TEMP/gitops-accel/bin/gitops-accel" validate --format=github)
        add_if_set() { if [[ -n $2 ]]; then command+=("$1$2"); fi; }
        add_lines() { while read -r line; do add_if_set "" "$line"; done <<< "${1//$'\r'/}"; }
        add_if_true() {
          case $2 in
            true) command+=("$3") ;;
            false) ;;
            *) echo "::error::the input $1 must be true or false"; exit 2 ;;
          esac
        }
        add_if_set --spec= "$INPUT_SPEC"
        add_if_set --nodes= "$INPUT_NODES"
        add_if_set --kube-version= "$INPUT_KUBE_VERSION"
        add_if_set --config= "$INPUT_CONFIG"
        add_if_set --report=sarif= "$INPUT_SARIF"
        add_if_true strict "$INPUT_STRICT" --strict
        add_if_true summary "$INPUT_SUMMARY" "--report=markdown=$GITHUB_STEP_SUMMARY"
        add_lines "$INPUT_ARGUMENTS"
        command+=(--)
        add_lines "$INPUT_PATHS"
        "${command[@]}"
