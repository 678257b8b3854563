# Where pods sit in each kind, and how many run. docs/workloads.md explains the keys.
# The paths in custom resources are those of the CRDs named in the comments.
Pod: [{template: ""}]
PodTemplate: [{template: template, replicas: unknown, open: true}]
ReplicationController: &replicated [{template: spec.template, replicas: [spec.replicas]}]
apps/Deployment: *replicated
apps/ReplicaSet: *replicated
apps/StatefulSet: *replicated
apps/DaemonSet: &daemon [{template: spec.template, replicas: perNode}]
extensions/Deployment: *replicated
extensions/ReplicaSet: *replicated
extensions/DaemonSet: *daemon
batch/Job:
  - &job {root: spec, template: template, replicas: [{field: parallelism, atMost: completions}]}
batch/CronJob: [{<<: *job, root: spec.jobTemplate.spec}]

# graphcore/helm-charts, chart ipu-operator 1.2.0
graphcore.ai/IPUJob:
  - root: spec
    template: workers.template
    role: worker
    replicas: [jobInstances, workersPerJobInstance]
    gang: [workersPerJobInstance]

# volcano-sh/volcano v1.15.1
batch.volcano.sh/Job:
  - &volcano
    root: spec
    each: tasks[]
    template: template
    roleFrom: name
    replicas: [{field: replicas, default: 0}]
    gang: [{field: minAvailable, otherwise: replicas}]
    gangTotal: [/minAvailable]
    schedulerName: /schedulerName
    defaultScheduler: volcano
batch.volcano.sh/CronJob: [{<<: *volcano, root: spec.jobTemplate.spec}]

# kubeflow/trainer v1.9.3 and kubeflow/mpi-operator v0.8.0
kubeflow.org/TFJob:
  - &kubeflow {root: spec, each: tfReplicaSpecs.*, template: template, replicas: [replicas]}
kubeflow.org/PaddleJob: [{<<: *kubeflow, each: paddleReplicaSpecs.*}]
kubeflow.org/PyTorchJob:
  - &collective
    <<: *kubeflow
    each: pytorchReplicaSpecs.*
    gang: [replicas]
    gangTotal: [/elasticPolicy.minReplicas, /runPolicy.schedulingPolicy.minAvailable]
kubeflow.org/XGBoostJob: [{<<: *collective, each: xgbReplicaSpecs.*}]
kubeflow.org/JAXJob: [{<<: *collective, each: jaxReplicaSpecs.*}]
kubeflow.org/MPIJob: [{<<: *collective, each: mpiReplicaSpecs.*}]

# kubeflow/trainer v2.3.0, v2.1.0 and v2.0.0. A job's pods come from its runtime, which it only amends.
trainer.kubeflow.org/TrainJob:
  - spec: spec
    containers: [trainer]
    resources: resourcesPerNode
    role: trainer
    replicas: &nodes [{field: spec.trainer.numNodes, default: unknown}]
    gang: *nodes
    open: true
  - &override {each: "spec.podSpecOverrides[]", spec: "", role: override, replicas: unknown, open: true}
  - {<<: *override, each: "spec.podTemplateOverrides[]", spec: spec}
  - <<: *override
    each: spec.runtimePatches[].trainingRuntimeSpec.template.spec.replicatedJobs[]
    spec: template.spec.template.spec
trainer.kubeflow.org/TrainingRuntime: &training-runtime
  - each: spec.template.spec.replicatedJobs[]
    template: template.spec.template
    roleFrom: name
    replicas: unknown
    partial: true
    open: true
trainer.kubeflow.org/ClusterTrainingRuntime: *training-runtime

# ray-project/kuberay v1.7.0
ray.io/RayCluster:
  - &ray-head {root: spec, template: headGroupSpec.template, role: head}
  - &ray-workers
    root: spec
    each: workerGroupSpecs[]
    template: template
    roleFrom: groupName
    replicas: [{field: replicas, default: 0, atLeast: minReplicas, atMost: maxReplicas}, numOfHosts]
    gang: [numOfHosts]
ray.io/RayJob:
  - {<<: *ray-head, root: spec.rayClusterSpec}
  - {<<: *ray-workers, root: spec.rayClusterSpec}
  - {template: spec.submitterPodTemplate, role: submitter}
ray.io/RayService:
  - {<<: *ray-head, root: spec.rayClusterConfig}
  - {<<: *ray-workers, root: spec.rayClusterConfig}

# kubernetes-sigs/jobset v0.12.0
jobset.x-k8s.io/JobSet:
  - each: spec.replicatedJobs[]
    template: template.spec.template
    roleFrom: name
    replicas: [replicas, {field: template.spec.parallelism, atMost: template.spec.completions}]

# kubernetes-sigs/lws v0.10.0. `size` counts the leader, which uses the workers' template if it has none.
leaderworkerset.x-k8s.io/LeaderWorkerSet:
  - {root: spec, each: leaderWorkerTemplate, template: leaderTemplate, role: leader, replicas: [/replicas], gang: []}
  - {root: spec, each: leaderWorkerTemplate, template: workerTemplate, role: worker,
     unless: leaderTemplate, replicas: [/replicas, size], gang: [size]}
  - {root: spec, each: leaderWorkerTemplate, template: workerTemplate, role: worker,
     when: leaderTemplate, replicas: [/replicas, &followers {field: size, minus: 1}], gang: [*followers]}

# knative/serving 98e5ef90aa. It gives probes their ports.
serving.knative.dev/Service:
  - template: spec.template
    replicas: unknown
    partial: true
    ignore: [containerConcurrency, timeoutSeconds, responseStartTimeoutSeconds, idleTimeoutSeconds,
             livenessProbe, readinessProbe, startupProbe]

# kserve/kserve v0.20.0. A model's pod is merged with that of its runtime.
serving.kserve.io/InferenceService:
  - &component
    each: spec.transformer
    spec: ""
    replicas: [minReplicas]
    ignore: [name, livenessProbe, readinessProbe, startupProbe]
    parameters: true
  - {<<: *component, each: spec.explainer, open: true}
  - &predictor
    <<: *component
    each: spec.predictor
    containers: ["containers[]", model, huggingface, pytorch, tensorflow, triton, onnx, sklearn, xgboost, lightgbm,
                 paddle, pmml]
    open: [model, huggingface, pytorch, tensorflow, triton, onnx, sklearn, xgboost, lightgbm, paddle, pmml]
  - {<<: *predictor, each: "spec.canary[].predictor", role: canary}
  - &serving-part {<<: *component, each: spec.predictor.workerSpec, replicas: unknown, open: true}
serving.kserve.io/ServingRuntime: &serving-runtime
  - {<<: *serving-part, each: spec, role: predictor}
  - {<<: *serving-part, each: spec.workerSpec}
serving.kserve.io/ClusterServingRuntime: *serving-runtime

# argoproj/argo-workflows. A template's own selector, affinity or tolerations replace those around it.
argoproj.io/Workflow:
  - &workflow
    root: spec
    each: templates[]
    spec: ""
    containers: [container, script, "containerSet.containers[]", "sidecars[]"]
    roleFrom: name
    replicas: unknown
    inherit: [/templateDefaults, /]
    callers: ["/templates[].steps", "/templates[].dag"]
    open: [podSpecPatch, /podSpecPatch, /templateDefaults, /workflowTemplateRef]
    ignore: [name, activeDeadlineSeconds, priority]
    parameters: true
argoproj.io/CronWorkflow: [{<<: *workflow, root: spec.workflowSpec}]
argoproj.io/WorkflowTemplate: &workflow-template [{<<: *workflow, open: true}]
argoproj.io/ClusterWorkflowTemplate: *workflow-template

# argoproj/argo-rollouts v1.9.1
argoproj.io/Rollout: *replicated
