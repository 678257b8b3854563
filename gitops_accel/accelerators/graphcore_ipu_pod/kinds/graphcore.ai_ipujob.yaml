group: graphcore.ai
kind: IPUJob
scope: Namespaced
source: graphcore/helm-charts, chart ipu-operator 1.2.0, crds/graphcore.ai_ipujobs.yaml
versions:
  v1alpha1:
    properties:
      spec:
        required: [ipusPerJobInstance, jobInstances, workers]
        properties:
          cleanPodPolicy: {type: string, enum: [None, All, Workers]}
          interactive: {required: [ttl], properties: {ttl: integer}}
          ipusPerJobInstance: string
          jobInstances: integer
          launcher:
            required: [command]
            properties: {command: {items: string}, env: {items: 'builtin:core.v1.EnvVar'}}
          modelReplicasPerWorker: string
          restartPolicy:
            required: [type]
            properties:
              backOffLimit: integer
              exitCodes: {type: string, pattern: '^([0-9]+(-[0-9]+)?)(,([0-9]+(-[0-9]+)?))*$'}
              type: {type: string, enum: [Always, OnFailure, Never, ExitCode]}
          workers:
            properties:
              replicas: {type: integer, minimum: 1}
              strategy:
                properties:
                  rollingUpdate: {properties: {maxSurge: int-or-string, maxUnavailable: int-or-string}}
                  type: string
              template: 'builtin:core.v1.PodTemplateSpec'
          workersPerJobInstance: string
