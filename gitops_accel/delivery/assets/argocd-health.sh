#!/bin/sh
# Adds the health check for Applications to argocd-cm, unless there is one. It changes nothing else.
set -eu
cd "$(dirname "$0")"
namespace=${1:?usage: argocd-health.sh NAMESPACE}

read_settings() {
  kubectl --namespace "$namespace" get configmap argocd-cm -o "jsonpath=$1"
}

version=$(read_settings '{.metadata.resourceVersion}')
own_key=$(read_settings '{.data.resource\.customizations\.health\.argoproj\.io_Application}')
shared_key=$(read_settings '{.data.resource\.customizations}')
# The shared key also takes wildcards, which a key for Applications would override.
pattern="^[ \"']*(argoproj\.io|[a-z.]*\*[a-z.]*)/(Application|[A-Za-z]*\*)[\"']? *:"
if [ -n "$own_key" ] || printf '%s\n' "$shared_key" | grep -qE "$pattern"; then
  echo "argocd-cm already customises Applications, and is left as it is. Compare it with argocd-cm-patch.yaml."
  exit 0
fi
# With the version, the API server refuses the patch if argocd-cm has changed since it was read.
kubectl --namespace "$namespace" patch configmap argocd-cm --type merge \
  -p "$(cat argocd-cm-patch.yaml && echo "metadata: {resourceVersion: \"$version\"}")"
