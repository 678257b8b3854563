apiVersion: apps/v1
kind: Deployment
metadata: {name: rolling}
spec:
  replicas: 2
  minReadySeconds: 10
  progressDeadlineSeconds: 60
  revisionHistoryLimit: 3
  selector:
    matchLabels: {app: web}
    matchExpressions:
      - {key: tier, operator: In, values: [front, back]}
      - {key: canary, operator: DoesNotExist}
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 0, maxUnavailable: 50%}
  template:
    metadata: {labels: {app: web, tier: front}}
    spec: {restartPolicy: Always, containers: [{name: main, image: web}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: replicas}
spec:
  replicas: 2
  minReadySeconds: 10
  selector: {matchExpressions: [{key: app, operator: NotIn, values: [db]}]}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: main, image: web}]}
---
apiVersion: v1
kind: ReplicationController
metadata: {name: controller}
spec:
  replicas: 2
  minReadySeconds: 10
  selector: {app: web}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: main, image: web}]}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: surging}
spec:
  minReadySeconds: 10
  revisionHistoryLimit: 3
  selector: {matchLabels: {app: agent}}
  updateStrategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 10%, maxUnavailable: 0}
  template:
    metadata: {labels: {app: agent}}
    spec: {containers: [{name: main, image: agent}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: store}
spec:
  replicas: 2
  serviceName: store
  minReadySeconds: 10
  revisionHistoryLimit: 3
  podManagementPolicy: Parallel
  ordinals: {start: 1}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Retain}
  selector: {matchLabels: {app: store}}
  updateStrategy:
    type: RollingUpdate
    rollingUpdate: {partition: 1, maxUnavailable: 1}
  template:
    metadata: {labels: {app: store}}
    spec:
      containers:
        - name: main
          image: store
          volumeMounts: [{name: data, mountPath: /data}, {name: scratch, mountPath: /tmp}]
      volumes: [{name: scratch, emptyDir: {}}]
  volumeClaimTemplates:
    - metadata: {name: data, labels: {app: store}}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
