title: Google TPU
signs: [tpu, gke-accelerator]
sources:
  - docs.cloud.google.com/kubernetes-engine/docs/concepts/plan-tpus and how-to/tpus, October 2026
  - AI-Hypercomputer/xpk v1.13.1, src/xpk/core/system_characteristics.py
  - GoogleCloudPlatform/cluster-toolkit v1.95.0, modules/internal/tpu-definition (the taint's value)
  - GoogleCloudPlatform/kubernetes-engine-samples, ai-ml/gke-tpu-dynamic-slicing (the slice annotation)
unconfirmed:
  - The lists of models and topologies are open, so a value outside them is only a warning.
  - GKE's admission rule for TPU pods is known from its error messages, not from its source.
  - Google's pages disagree on the largest 3-D topology and on the nodes of a v3 slice.
resources:
  - {name: &tpu google.com/tpu, owner: GKE}
mistakenResources:
  cloud.google.com/tpu: *tpu
resource: *tpu
labels:
  model: &model cloud.google.com/gke-tpu-accelerator
  topology: &topology cloud.google.com/gke-tpu-topology
  gpu: cloud.google.com/gke-accelerator
  computeClass: cloud.google.com/compute-class
  queue: kueue.x-k8s.io/queue-name
nodeLabels: [*model, *topology]
mistakenLabels:
  cloud.google.com/tpu-accelerator: *model
  cloud.google.com/gke-tpu-type: *model
  cloud.google.com/tpu-topology: *topology
  cloud.google.com/gke-topology: *topology
poolLabels: [*model, *topology]
toleratingPlatforms: [*model]
# Under dynamic slicing, this pod annotation gives the slice's shape.
sliceAnnotation: cloud.google.com/gke-tpu-slice-topology
taint: google.com/tpu=present:NoSchedule
distribution: gke
test:
  image: us-docker.pkg.dev/cloud-tpu-images/jax-ai-image/tpu:jax0.8.1-rev1
  # Its arguments are the slice's chips and hosts. A chip shows as one device or as two.
  script: |
    import sys, jax
    chips, hosts = map(int, sys.argv[1:])
    devices = len(jax.devices("tpu"))
    print(devices, "TPU devices on", jax.process_count(), "hosts")
    if devices < chips or jax.process_count() != hosts:
        sys.exit(f"expected {chips} chips on {hosts} hosts")
