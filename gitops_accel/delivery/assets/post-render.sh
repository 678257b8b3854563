#!/bin/sh
# Helm's post-renderer: applies the patches in the file $GITOPS_ACCEL_PATCHES to the manifests on standard input.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cat >"$work/rendered.yaml"
{
  echo 'resources: [rendered.yaml]'
  cat "$GITOPS_ACCEL_PATCHES"
} >"$work/kustomization.yaml"
kubectl kustomize "$work"
