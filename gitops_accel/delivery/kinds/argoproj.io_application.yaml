group: argoproj.io
kind: Application
scope: Namespaced
source: argoproj/argo-cd v3.5.1 manifests/crds/application-crd.yaml
versions:
  v1alpha1:
    required: [metadata, spec]
    properties:
      operation:
        properties:
          info: info
          initiatedBy: {properties: {automated: boolean, username: string}}
          retry: retry
          sync:
            properties:
              autoHealAttemptsCount: integer
              dryRun: boolean
              manifests: strings
              prune: boolean
              resources:
                items:
                  required: [kind, name]
                  properties: {group: string, kind: string, name: string, namespace: string}
              revision: string
              revisions: strings
              source: source
              sources: sources
              syncOptions: strings
              syncStrategy: {properties: {apply: {properties: {force: boolean}}, hook: {properties: {force: boolean}}}}
      spec:
        required: [destination, project]
        properties:
          destination: {properties: {name: string, namespace: string, server: string}}
          ignoreDifferences:
            items:
              required: [kind]
              properties: {group: string, jqPathExpressions: strings, jsonPointers: strings, kind: string,
                managedFieldsManagers: strings, name: string, namespace: string}
          info: info
          project: string
          revisionHistoryLimit: integer
          source: source
          sourceHydrator:
            required: [drySource, syncSource]
            properties:
              drySource:
                required: [path, repoURL, targetRevision]
                properties: {directory: directory, helm: helm, kustomize: kustomize, path: string, plugin: plugin,
                  repoURL: string, targetRevision: string}
              hydrateTo: {required: [targetBranch], properties: {targetBranch: string}}
              syncSource:
                required: [path, targetBranch]
                properties: {path: {type: string, minLength: 1, pattern: '^.{2,}|[^./]$'}, repoURL: string,
                  targetBranch: string}
          sources: sources
          syncPolicy:
            properties:
              automated: {properties: {allowEmpty: boolean, enabled: boolean, prune: boolean, selfHeal: boolean}}
              managedNamespaceMetadata: {properties: {annotations: stringMap, labels: stringMap}}
              retry: retry
              syncOptions: strings
definitions:
  info: {items: {required: [name, value], properties: {name: string, value: string}}}
  retry:
    properties:
      backoff: {properties: {duration: string, factor: integer, maxDuration: string}}
      limit: integer
      refresh: boolean
  strings: {items: string}
  extVars: {items: {required: [name, value], properties: {code: boolean, name: string, value: string}}}
  directory:
    properties:
      exclude: string
      include: string
      jsonnet: {properties: {extVars: extVars, libs: strings, tlas: extVars}}
      recurse: boolean
  helm:
    properties:
      apiVersions: strings
      fileParameters: {items: {properties: {name: string, path: string}}}
      ignoreMissingValueFiles: boolean
      kubeVersion: string
      namespace: string
      parameters: {items: {properties: {forceString: boolean, name: string, value: string}}}
      passCredentials: boolean
      releaseName: string
      skipCrds: boolean
      skipSchemaValidation: boolean
      skipTests: boolean
      valueFiles: strings
      values: string
      valuesObject: object
      version: string
  stringMap: {additionalProperties: string}
  kustomize:
    properties:
      apiVersions: strings
      commonAnnotations: stringMap
      commonAnnotationsEnvsubst: boolean
      commonLabels: stringMap
      components: strings
      forceCommonAnnotations: boolean
      forceCommonLabels: boolean
      ignoreMissingComponents: boolean
      images: strings
      kubeVersion: string
      labelIncludeTemplates: boolean
      labelWithoutSelector: boolean
      namePrefix: string
      nameSuffix: string
      namespace: string
      patches:
        items:
          properties:
            options: {additionalProperties: boolean}
            patch: string
            path: string
            target:
              properties: {annotationSelector: string, group: string, kind: string, labelSelector: string, name: string,
                namespace: string, version: string}
      replicas: {items: {required: [count, name], properties: {count: int-or-string, name: string}}}
      version: string
  plugin:
    properties:
      env: info
      name: string
      parameters: {items: {properties: {array: strings, map: stringMap, name: string, string: string}}}
  source:
    required: [repoURL]
    properties: {chart: string, directory: directory, helm: helm, kustomize: kustomize, name: string, path: string,
      plugin: plugin, ref: string, repoURL: string, tagPrefix: string, targetRevision: string}
  sources: {items: source}
