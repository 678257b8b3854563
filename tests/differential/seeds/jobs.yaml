apiVersion: batch/v1
kind: Job
metadata: {name: indexed}
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 2
  activeDeadlineSeconds: 600
  ttlSecondsAfterFinished: 60
  backoffLimit: 9
  backoffLimitPerIndex: 1
  maxFailedIndexes: 4
  managedBy: example.com/queue
  podReplacementPolicy: Failed
  podFailurePolicy:
    rules:
      - {action: FailIndex, onExitCodes: {containerName: main, operator: In, values: [1, 42]}}
      - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}
  successPolicy:
    rules: [{succeededIndexes: "0,2-4", succeededCount: 3}, {succeededCount: 6}]
  template:
    metadata: {labels: {job-name: indexed}}
    spec: {restartPolicy: Never, containers: [{name: main, image: train}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: manual}
spec:
  manualSelector: true
  selector: {matchLabels: {app: train}}
  template:
    metadata: {labels: {app: train}}
    spec: {restartPolicy: OnFailure, containers: [{name: main, image: train}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly}
spec:
  schedule: "*/15 1-5 1,15 JAN-jun mon"
  timeZone: Europe/Paris
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 60
  successfulJobsHistoryLimit: 1
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata: {labels: {app: report}}
    spec:
      completionMode: Indexed
      completions: 2
      template:
        spec: {restartPolicy: Never, containers: [{name: main, image: report}]}
