# kubernetes-sigs/kueue v0.19.2, pkg/controller/constants/constants.go
priorityLabels: [kueue.x-k8s.io/priority-class]
