title: Graphcore IPU-POD
signs: [ipujob, vipu, ipu-operator]
sources:
  - github.com/graphcore/helm-charts, commit 4eed0f1, charts 1.1.0 and 1.2.0
  - Graphcore, IPU Operator user guide 1.1.0 (Installation, Known limitations)
  - github.com/brancz/kube-rbac-proxy, tag v0.21.0, Makefile and cmd/kube-rbac-proxy/app/options (the sidecar and its flags)
  - github.com/EPCCed/eidf-docs, commit 1f52912, docs/services/graphcore (test image, job status, name length)
unconfirmed:
  - The operator's source is not public, so controller strings are checked against the guide's grammar.
  - The guide implies, but does not state, that the operator adds a controller's label to its workers' node selector.
  - The limits in the guide to 1.1.0 may not hold for 1.2.0.
  - The status of a failed IPUJob is taken to be Failed.
  - The chart repository and the graphcore images may no longer be served.
nodeLabels: [vipu-ctrl]
poolLabels: [vipu-ctrl]
namespace: ipu-operator
kubernetes: {first: "1.21", last: "1.24"}
port: 8090
oldestVipu: "1.17"
partitionTracker: ipu-partitions-tracker
crd: ipujobs.graphcore.ai
chart:
  repository: https://helm-charts.graphcore.ai/
  name: ipu-operator
  version: 1.2.0
  # `ownCertificate`: the templates make the webhook certificate. Otherwise a hook Job does.
  versions:
    1.2.0: {placeholder: "vipu-server:8090:vipu-ctrl=vctl1", shipsCrd: true, ownCertificate: true}
    1.1.0: {placeholder: "pod005:8090:ipunode=true", shipsCrd: false, ownCertificate: false}
images:
  - {key: controller.image.repository, default: graphcore/ipu-operator-controller, tag_key: controller.image.tag}
  - {key: vipuProxy.image.repository, default: graphcore/ipu-operator-vipu-proxy, tag_key: vipuProxy.image.tag}
  - {key: global.launcherImage, default: graphcore/ipu-operator-launcher, tag_key: global.launcherImageTag}
certificateJobImage:
  key: admissionWebhooks.patch.image.repository
  default: k8s.gcr.io/ingress-nginx/kube-webhook-certgen
  tag: v1.1.1
  tag_key: admissionWebhooks.patch.image.tag
sidecar:
  container: kube-rbac-proxy
  pointer: /spec/template/spec/containers/0/image
  retired: gcr.io/kubebuilder/kube-rbac-proxy:v0.8.0
  # It takes the chart's four flags, and masks tokens at the chart's --v=10, which releases before 0.18.2 do not.
  image: quay.io/brancz/kube-rbac-proxy:v0.21.0
job: {mostIpus: 64, longestName: 36, networksAnnotation: k8s.v1.cni.cncf.io/networks}

# What `diff` says of a new version.
changes:
  source: graphcore/helm-charts 4eed0f1, chart 1.2.0 (crds and templates/admission.yaml)
  effects:
    - key: version
      evictsPods: null
      text: the operator is replaced, and IPUJobs are refused while its webhook is down; let running ones finish first
  crds: if the API server refuses the new one, it must be deleted, which deletes every IPUJob
  withoutCrds: this chart has none, so apply the IPUJob CRD of the new version yourself
