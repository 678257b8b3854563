# Sources are in facts.yaml.
chart: {repository: "https://vault.habana.ai/artifactory/api/helm/gaudi-helm", name: habana-ai-operator, version: 1.23.0-695}
# Inferred from the operator's OLM bundle.
clusterKinds:
  - apiextensions.k8s.io/CustomResourceDefinition
  - rbac.authorization.k8s.io/ClusterRole
  - rbac.authorization.k8s.io/ClusterRoleBinding
  - habanalabs.habana.ai/ClusterPolicy
namespaces: {plugin: habana-system, operator: habana-ai-operator}
oldestKubernetes: "1.19"
# The releases whose samples name every image below. The first is the default.
versions: [1.24.0-1007, 1.23.0-695]
images:
  bmc: docker.io/intel/gaudi-bmc-exporter
  discovery: docker.io/intel/gaudi-feature-discovery
  driver: docker.io/intel/gaudi-driver-installer
  metrics: docker.io/intel/gaudi-metric-exporter
  plugin: docker.io/intel/gaudi-device-plugin
  runtime: docker.io/intel/gaudi-container-runtime
# The releases whose plugin is at the older address.
olderPlugin:
  image: vault.habana.ai/docker-k8s-device-plugin/docker-k8s-device-plugin
  versions: [1.22.2-32, 1.22.1-6, 1.22.0-740, 1.16.0]
  last: "1.22"
# How the operator builds the driver, for each host system.
driverLoader:
  repo_server: vault.habana.ai
  repo_path: artifactory/gaudi-installer/repos
  mlnx_ofed_repo_path: artifactory/gaudi-installer/deps
  mlnx_ofed_version: mlnx-ofed-5.8-2.0.3.0-rhel8.4-x86_64.tar.gz
  images:
    rhel_9.2: {repository: docker.io/redhat/ubi9, tag: "9.2"}
    rhel_9.4: {repository: docker.io/redhat/ubi9, tag: "9.4"}
    rhel_9.6: {repository: docker.io/redhat/ubi9, tag: "9.6"}
    ubuntu_22.04: {repository: docker.io/ubuntu, tag: "22.04"}
    ubuntu_24.04: {repository: docker.io/ubuntu, tag: "24.04"}
policyImages: [spec.*.image, spec.*.runner.image, spec.driver.driver_runner.image, spec.driver.driver_loader.images.*]
test:
  image: busybox:1.36.1
  command:
    - sh
    - -ec
    - for node in /dev/accel/accel[0-9]*; do ls -l "$node"; test -c "$node"; done; if command -v hl-smi; then hl-smi; fi
