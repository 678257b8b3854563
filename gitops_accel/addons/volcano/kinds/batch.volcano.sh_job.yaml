group: batch.volcano.sh
kind: Job
scope: Namespaced
source: volcano-sh/volcano v1.15.1 config/crd/volcano/bases/batch.volcano.sh_jobs.yaml
versions:
  v1alpha1:
    properties:
      spec:
        properties:
          maxRetry: {type: integer, minimum: 0}
          minAvailable: {type: integer, minimum: 0}
          minSuccess: {type: integer, minimum: 1}
          networkTopology: networkTopology
          plugins: {additionalProperties: strings}
          policies: policies
          priorityClassName: objectName
          queue: objectName
          runningEstimate: string
          schedulerName: {type: string, maxLength: 63}
          tasks:
            items:
              properties:
                dependsOn: {properties: {iteration: string, name: strings}}
                maxRetry: {type: integer, minimum: 0}
                minAvailable: {type: integer, minimum: 0}
                name: {type: string, maxLength: 63, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'}
                partitionPolicy:
                  required: [partitionSize, totalPartitions]
                  properties: {minPartitions: {type: integer, minimum: 0}, networkTopology: networkTopology,
                    partitionSize: {type: integer, minimum: 1}, totalPartitions: {type: integer, minimum: 1}}
                policies: policies
                replicas: {type: integer, minimum: 0}
                template: 'builtin:core.v1.PodTemplateSpec'
                topologyPolicy: {type: string, enum: [none, best-effort, restricted, single-numa-node]}
            minItems: 1
          ttlSecondsAfterFinished: {type: integer, minimum: 0}
          volumes:
            items:
              required: [mountPath]
              properties: {mountPath: {type: string, minLength: 1, pattern: '^[^:]+$'},
                volumeClaim: 'builtin:core.v1.PersistentVolumeClaimSpec',
                volumeClaimName: {type: string, maxLength: 253}}
definitions:
  networkTopology:
    properties: {highestTierAllowed: {type: integer, minimum: 0}, highestTierName: {type: string, maxLength: 253},
      mode: {type: string, enum: [hard, soft]}}
  strings: {items: string}
  event:
    type: string
    enum: ['*', PodPending, PodRunning, PodFailed, PodEvicted, Unknown, TaskCompleted, OutOfSync, CommandIssued,
      JobUpdated, TaskFailed]
  policies:
    items: {properties: {action: string, event: event, events: {items: event}, exitCode: integer, timeout: string}}
  objectName:
    type: string
    maxLength: 253
    pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
