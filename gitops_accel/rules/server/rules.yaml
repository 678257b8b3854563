conflicting-fields:
  summary: A field is not allowed together with another, or in this place.
  why: >-
    The API server refuses the object. No schema says so, because each field is valid alone. A Pod's `priority` and
    `preemptionPolicy` are compared with those of a cluster that has no default PriorityClass.
  source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go; kube-apiserver 1.34.3.
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      tolerations: [{key: dedicated, operator: Exists, value: training}]
      containers: [{name: web, image: "nginx:1.27"}]
  fix: {Exists: Equal}

duplicate-value:
  summary: A name, port or path that must be unique is used twice.
  why: The API server refuses the object.
  source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go; kube-apiserver 1.34.3.
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      initContainers: [{name: web, image: "busybox:1.37"}]
      containers: [{name: web, image: "nginx:1.27"}]
  fix: {'web, image: "busybox': 'setup, image: "busybox'}

dangling-reference:
  summary: A field names a volume, claim or container that the same object does not declare.
  why: >-
    The API server refuses the object. A StatefulSet's `volumeClaimTemplates` count as volumes. Pods inside custom
    resources are not held to this, because their controller may add what is missing.
  source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go; kube-apiserver 1.34.3.
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      volumes: [{name: cache, emptyDir: {}}]
      containers:
        - {name: web, image: "nginx:1.27", volumeMounts: [{name: cahce, mountPath: /cache}]}
  fix: {cahce: cache}

pods-refused:
  summary: The server accepts the workload, but will refuse what its controller makes from it.
  why: >-
    Some checks run only on the Pod, the claim or the Job, not on its template, and older servers do not check a
    StatefulSet's pod spec at all. The apply succeeds, no pod appears, and the cause shows only in the workload's events.
  source: kube-apiserver 1.24.3 and 1.34.3, asked by tests/rules/server/test_workloads.py.
  wrong: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - {name: main, image: "example.com/train:1.0 "}
  fix: {'1.0 "': '1.0"'}
