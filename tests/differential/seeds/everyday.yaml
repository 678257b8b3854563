# Objects of the size that people write. The other files here set every field.
apiVersion: v1
kind: Pod
metadata: {name: train, namespace: ml, labels: {app: train}}
spec:
  priorityClassName: batch
  runtimeClassName: sandbox
  restartPolicy: Never
  tolerations: [{key: dedicated, operator: Equal, value: training, effect: NoSchedule}]
  containers:
    - name: main
      image: example.com/train:1
      env: [{name: EPOCHS, value: "3"}]
      resources: {requests: {cpu: 500m, memory: 1Gi}, limits: {memory: 2Gi, example.com/device: 1}}
      volumeMounts: [{name: data, mountPath: /data}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  replicas: 2
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers:
        - name: main
          image: example.com/serve:1
          ports: [{name: http, containerPort: 8080}]
          readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
---
apiVersion: v1
kind: Service
metadata: {name: serve}
spec:
  selector: {app: serve}
  ports: [{name: http, port: 80, targetPort: http}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {model.json: "{}"}
