# Sources are in facts.yaml.
repository: https://volcano-sh.github.io/helm-charts
name: volcano
# The newest published chart of each line, and the Kubernetes versions that the line supports. Newest first.
releases:
  - {version: 1.15.0, first: "1.24", last: "1.35"}
  - {version: 1.14.2, first: "1.23", last: "1.34"}
  - {version: 1.13.3, first: "1.23", last: "1.33"}
  - {version: 1.12.4, first: "1.21", last: "1.32"}
  - {version: 1.11.2, first: "1.21", last: "1.31"}
  - {version: 1.10.2, first: "1.21", last: "1.30"}
  - {version: 1.9.1, first: "1.21", last: "1.29"}
  - {version: 1.8.2, first: "1.19", last: "1.28"}
  - {version: 1.7.0, first: "1.19", last: "1.28"}
  - {version: 1.6.0, first: "1.17", last: "1.23"}
# The first line whose chart reads each value.
since:
  default_tolerations: "1.8"
  image_registry: "1.10"
  scheduler_config_override: "1.10"
  scheduler_name: "1.11"
  component_image_tags: "1.15"
registry: docker.io
# `part` is the prefix of the image's keys under `basic`; `switch` is under `custom`.
images:
  - {part: scheduler, name: volcanosh/vc-scheduler, switch: scheduler_enable, enabled: true}
  - {part: controller, name: volcanosh/vc-controller-manager, switch: controller_enable, enabled: true}
  - {part: admission, name: volcanosh/vc-webhook-manager, switch: admission_enable, enabled: true}
  - {part: agent, name: volcanosh/vc-agent, switch: colocation_enable, enabled: false, since: "1.11"}
  - {part: agent_scheduler, name: volcanosh/vc-agent-scheduler, switch: agent_scheduler_enable, enabled: false, since: "1.14"}
# Each name follows the release's name.
workloads:
  - {apiVersion: apps/v1, kind: Deployment, suffix: admission}
  - {apiVersion: apps/v1, kind: Deployment, suffix: controllers}
  - {apiVersion: apps/v1, kind: Deployment, suffix: scheduler}
  - {apiVersion: batch/v1, kind: Job, suffix: admission-init}
clusterKinds:
  - apiextensions.k8s.io/CustomResourceDefinition
  - rbac.authorization.k8s.io/ClusterRole
  - rbac.authorization.k8s.io/ClusterRoleBinding
  - admissionregistration.k8s.io/MutatingWebhookConfiguration
  - admissionregistration.k8s.io/ValidatingWebhookConfiguration
# The kinds that a switch under `custom` adds.
optionalClusterKinds:
  vap_enable: [admissionregistration.k8s.io/ValidatingAdmissionPolicy, admissionregistration.k8s.io/ValidatingAdmissionPolicyBinding]
  map_enable: [admissionregistration.k8s.io/MutatingAdmissionPolicy, admissionregistration.k8s.io/MutatingAdmissionPolicyBinding]
