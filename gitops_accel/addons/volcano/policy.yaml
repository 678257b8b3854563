# The Job, CronJob and PodGroup CRDs of volcano-sh/volcano v1.15.1, and
# kubeflow/mpi-operator 010b04f944, pkg/apis/kubeflow/v2beta1/types.go
priorityPaths: [spec.priorityClassName, spec.jobTemplate.spec.priorityClassName, spec.runPolicy.schedulingPolicy.priorityClass]
