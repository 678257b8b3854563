title: kube-scheduler
sources:
  - kubernetes/kube-scheduler, tags v0.18.0 to v0.34.0, config/*/types.go
  - kubernetes/kubernetes, release notes of 1.23, 1.24 and 1.26
  - kube-scheduler 1.18, 1.20 to 1.25 and 1.29 to 1.34, run with --help and with --config and --write-config-to
unconfirmed:
  - Releases after 1.34 are taken to read kubescheduler.config.k8s.io/v1 as 1.34 does.

image: registry.k8s.io/kube-scheduler
# Builds that are known to add no flag, field or plugin.
stockImages: [registry.k8s.io/kube-scheduler, k8s.gcr.io/kube-scheduler]
newestRun: "1.34"
# Marks in the URL of an extender whose ports its own vendor's rules check.
ownPortRules: [/xpu-schd-ext, //xpu-scheduler-extender]
group: kubescheduler.config.k8s.io
# The first and last release that reads each version of KubeSchedulerConfiguration, oldest first.
configVersions:
  v1alpha1: [null, "1.18"]
  v1alpha2: ["1.18", "1.18"]
  v1beta1: ["1.19", "1.22"]
  v1beta2: ["1.22", "1.27"]
  v1beta3: ["1.23", "1.28"]
  v1: ["1.25", null]
lastWithPolicy: "1.22"
policyFlags: [--policy-config-file, --policy-configmap, --policy-configmap-namespace, --use-legacy-policy-config]

kubeadm:
  kubeconfig: /etc/kubernetes/scheduler.conf
  staticPod: /etc/kubernetes/manifests/kube-scheduler.yaml
  masterRole: node-role.kubernetes.io/master
  controlPlaneRole: node-role.kubernetes.io/control-plane
  lastWithMasterLabel: "1.23"
# Node labels of the services whose control plane a user cannot change.
managedLabels: [eks.amazonaws.com/*, cloud.google.com/gke-*, kubernetes.azure.com/*]
# The chart that installs each scheduler that resources are left to.
schedulerCharts: {hami-scheduler: hami, volcano: volcano}
