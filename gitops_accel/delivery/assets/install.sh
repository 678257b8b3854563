#!/bin/sh
# Installs or upgrades everything, in order, on kubectl's current context. It is safe to run again.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# upgrade_crds CHART_FOLDER CRD...: Helm never upgrades what a chart has under crds/.
upgrade_crds() {
  chart=$1
  shift
  for crd in "$@"; do
    find "$chart" -path '*/crds/*' -type f -exec grep -lF "name: $crd" {} + || true
  done | sort -u | while read -r file; do
    kubectl apply --server-side --force-conflicts -f "$file" || exit
  done
}

# patched_helm PATCH_FILE ARGUMENT...: Helm 3 takes a program as its post-renderer, Helm 4 only a plugin.
patched_helm() {
  export GITOPS_ACCEL_PATCHES="$PWD/$1"
  shift
  plugin="$work/plugins/post-render"
  mkdir -p "$plugin"
  install -m 755 post-render/run.sh "$plugin/run.sh"
  case $(helm version --short) in
    v3.*) helm "$@" --post-renderer "$plugin/run.sh" ;;
    *)
      cat >"$plugin/plugin.yaml" <<'PLUGIN'
apiVersion: v1
type: postrenderer/v1
name: post-render
version: 1.0.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: ${HELM_PLUGIN_DIR}/run.sh
PLUGIN
      HELM_PLUGINS="$work/plugins" helm "$@" --post-renderer post-render
      ;;
  esac
}

# wait_for_status NAMESPACE RESOURCE FIELD READY FAILED MINUTES [NAME]
wait_for_status() {
  deadline=$(($(date +%s) + $6 * 60))
  while :; do
    states=$(kubectl get "$2" --namespace "$1" --field-selector "${7:+metadata.name=$7}" \
      -o "jsonpath={range .items[*]}={.status.$3}{'\n'}{end}")
    if [ -z "$states" ] || ! echo "$states" | grep -qvxF "=$4"; then
      return
    fi
    if { [ -n "$5" ] && echo "$states" | grep -qxF "=$5"; } || [ "$(date +%s)" -ge "$deadline" ]; then
      echo "$2 did not reach status.$3 $4" >&2
      return 1
    fi
    sleep 5
  done
}
