# From kubernetes-sigs/kueue v0.19.2, unless a line says otherwise.
title: Kueue
signs: [kueue]
namespace: kueue-system
# site/content/en/docs/getting-started/installation.md and hack/helm-chart-package.sh
chart: {repository: "oci://registry.k8s.io/kueue/charts", name: kueue, version: 0.19.2}
imageRegistry: registry.k8s.io/kueue
# charts/kueue/templates
clusterKinds: [admissionregistration.k8s.io/MutatingWebhookConfiguration,
  admissionregistration.k8s.io/ValidatingWebhookConfiguration, apiextensions.k8s.io/CustomResourceDefinition,
  apiregistration.k8s.io/APIService, rbac.authorization.k8s.io/ClusterRole, rbac.authorization.k8s.io/ClusterRoleBinding]
configKey: controller_manager_config.yaml
configValue: managerConfig.controllerManagerConfigYaml
# README.md and the ClusterQueue CRD at each v0.N.0 tag. The oldest Kubernetes, by the first release that needs it.
oldestKubernetes: {"0.12": "1.29", "0.8": "1.25", "0.3": "1.22"}
v1beta2Since: "0.15"
# CHANGELOG/CHANGELOG-0.15.md: until then, an annotation could name the queue.
labelOnlySince: "0.15"
# apis/kueue/v1beta2/clusterqueue_types.go
renamedFields: {cohort: cohortName, admissionChecks: admissionChecksStrategy.admissionChecks}
renamedValues: {whenCanBorrow: Borrow, whenCanPreempt: Preempt}
# pkg/webhooks/clusterqueue_webhook.go
most: {flavors: 256, resources: 256, pairsInGroup: 512}
# config/components/crd/bases/kueue.x-k8s.io_resourceflavors.yaml
mostInFlavor: 8
# pkg/controller/jobs
frameworks:
  Pod: pod
  apps/Deployment: deployment
  apps/StatefulSet: statefulset
  batch/Job: batch/job
  batch/CronJob: batch/job
  jobset.x-k8s.io/JobSet: jobset.x-k8s.io/jobset
  kubeflow.org/JAXJob: kubeflow.org/jaxjob
  kubeflow.org/MPIJob: kubeflow.org/mpijob
  kubeflow.org/PaddleJob: kubeflow.org/paddlejob
  kubeflow.org/PyTorchJob: kubeflow.org/pytorchjob
  kubeflow.org/TFJob: kubeflow.org/tfjob
  kubeflow.org/XGBoostJob: kubeflow.org/xgboostjob
  leaderworkerset.x-k8s.io/LeaderWorkerSet: leaderworkerset.x-k8s.io/leaderworkerset
  ray.io/RayCluster: ray.io/raycluster
  ray.io/RayJob: ray.io/rayjob
  ray.io/RayService: ray.io/rayservice
  trainer.kubeflow.org/TrainJob: trainer.kubeflow.org/trainjob
# These work through the pods, so the label may be on the pod template. Each also turns `pod` on.
podFrameworks: [pod, deployment, statefulset, leaderworkerset.x-k8s.io/leaderworkerset]
# charts/kueue/values.yaml
offInChart: [kubeflow.org/jaxjob, kubeflow.org/paddlejob, kubeflow.org/pytorchjob, kubeflow.org/tfjob,
  kubeflow.org/xgboostjob]
partialAdmission: kueue.x-k8s.io/job-min-parallelism

# What `diff` says of a new version.
changes:
  source: kubernetes-sigs/kueue v0.19.2, charts/kueue/templates/crd and webhook
  effects:
    - key: version
      text: the controller is replaced; while its webhook is down, Jobs cannot be created and none is admitted
  crds: ClusterQueues, LocalQueues, Workloads and Cohorts are converted by Kueue's webhook, so check their stored versions
