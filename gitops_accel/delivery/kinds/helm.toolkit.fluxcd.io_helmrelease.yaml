group: helm.toolkit.fluxcd.io
kind: HelmRelease
scope: Namespaced
source: fluxcd/helm-controller config/crd/bases, at v1.6.3 (v2), v1.4.5 (v2beta2) and v1.3.0 (v2beta1)
# Beta versions also allow what Flux 0.41 allows.
versions:
  v2:
    properties:
      spec:
        required: [interval]
        properties:
          chart:
            required: [spec]
            properties:
              metadata: metadata
              spec:
                required: [chart, sourceRef]
                properties: {chart: chart, ignoreMissingValuesFiles: boolean, interval: duration,
                  reconcileStrategy: reconcileStrategy, sourceRef: sourceRef, valuesFiles: strings, verify: verify,
                  version: string}
          chartRef:
            required: [kind, name]
            properties:
              apiVersion: string
              kind: {type: string, enum: [OCIRepository, HelmChart, ExternalArtifact]}
              name: name
              namespace: namespace
          commonMetadata: metadata
          dependsOn: {items: {required: [name], properties: {name: string, namespace: string, readyExpr: string}}}
          driftDetection: driftDetection
          healthCheckExprs:
            items:
              required: [apiVersion, current]
              properties: {apiVersion: string, current: string, failed: string, inProgress: string, kind: string}
          install:
            properties: {crds: crds, createNamespace: boolean, disableHooks: boolean, disableOpenAPIValidation: boolean,
              disableSchemaValidation: boolean, disableTakeOwnership: boolean, disableWait: boolean,
              disableWaitForJobs: boolean, remediation: remediation, replace: boolean, serverSideApply: boolean,
              skipCRDs: boolean, strategy: strategy, timeout: duration}
          interval: duration
          kubeConfig: kubeConfig
          maxHistory: integer
          persistentClient: boolean
          postRenderStrategy: {type: string, enum: [nohooks, combined, separate]}
          postRenderers: {items: {properties: {kustomize: {properties: {images: images, patches: patches}}}}}
          releaseName: releaseName
          rollback:
            properties: {cleanupOnFail: boolean, disableHooks: boolean, disableWait: boolean,
              disableWaitForJobs: boolean, force: boolean, recreate: boolean, serverSideApply: serverSideApply,
              timeout: duration}
          serviceAccountName: name
          storageNamespace: namespace
          suspend: boolean
          targetNamespace: namespace
          test: test
          timeout: duration
          uninstall: uninstall
          upgrade:
            properties:
              chartNameChangeStrategy: {type: string, enum: [InPlaceUpdate, Reinstall]}
              cleanupOnFail: boolean
              crds: crds
              disableHooks: boolean
              disableOpenAPIValidation: boolean
              disableSchemaValidation: boolean
              disableTakeOwnership: boolean
              disableWait: boolean
              disableWaitForJobs: boolean
              force: boolean
              preserveValues: boolean
              remediation: remediationV2
              serverSideApply: serverSideApply
              strategy: strategy
              timeout: duration
          values: any
          valuesFrom:
            items:
              required: [kind, name]
              properties: {kind: kindV2, literal: boolean, name: name, optional: boolean, targetPath: targetPath,
                valuesKey: valuesKey}
          waitStrategy: {required: [name], properties: {name: {type: string, enum: [poller, legacy]}}}
        oneOf: [{required: [chart]}, {required: [chartRef]}]
  v2beta2:
    properties:
      spec:
        required: [interval]
        properties:
          chart:
            required: [spec]
            properties:
              metadata: metadata
              spec:
                required: [chart, sourceRef]
                properties: {chart: chart, ignoreMissingValuesFiles: boolean, interval: duration,
                  reconcileStrategy: reconcileStrategy, sourceRef: sourceRef, valuesFile: string, valuesFiles: strings,
                  verify: verify, version: string}
          chartRef: chartRef
          dependsOn: dependsOn
          driftDetection: driftDetection
          install: install
          interval: duration
          kubeConfig: kubeConfig
          maxHistory: integer
          persistentClient: boolean
          postRenderers:
            items:
              properties:
                kustomize:
                  properties: {images: images, patches: patches, patchesJson6902: patchesJson6902,
                    patchesStrategicMerge: {items: any}}
          releaseName: releaseName
          rollback: rollback
          serviceAccountName: name
          storageNamespace: namespace
          suspend: boolean
          targetNamespace: namespace
          test: test
          timeout: duration
          uninstall: uninstall
          upgrade: upgrade
          values: any
          valuesFrom: valuesFrom
        oneOf: [{required: [chart]}, {required: [chartRef]}]
  v2beta1:
    properties:
      spec:
        required: [chart, interval]
        properties:
          chart:
            required: [spec]
            properties:
              metadata: metadata
              spec:
                required: [chart, sourceRef]
                properties:
                  chart: string
                  interval: duration
                  reconcileStrategy: reconcileStrategy
                  sourceRef:
                    required: [name]
                    properties: {apiVersion: string, kind: kind, name: name, namespace: namespace}
                  valuesFile: string
                  valuesFiles: strings
                  verify:
                    required: [provider]
                    properties: {provider: {type: string, default: cosign, enum: [cosign]}, secretRef: reference}
                  version: string
          chartRef: chartRef
          dependsOn: dependsOn
          driftDetection: driftDetection
          install: install
          interval: duration
          kubeConfig: {required: [secretRef], properties: {secretRef: secretRef}}
          maxHistory: integer
          persistentClient: boolean
          postRenderers:
            items:
              properties:
                kustomize:
                  properties: {images: images, patches: {items: {properties: {patch: string, target: target}}},
                    patchesJson6902: patchesJson6902, patchesStrategicMerge: {items: any}}
          releaseName: releaseName
          rollback: rollback
          serviceAccountName: string
          storageNamespace: namespace
          suspend: boolean
          targetNamespace: namespace
          test: {properties: {enable: boolean, ignoreFailures: boolean, timeout: duration}}
          timeout: duration
          uninstall: uninstall
          upgrade: upgrade
          values: any
          valuesFrom: valuesFrom
definitions:
  stringMap: {additionalProperties: string}
  metadata: {properties: {annotations: stringMap, labels: stringMap}}
  chart: {type: string, maxLength: 2048, minLength: 1}
  duration: {type: string, pattern: '^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$'}
  reconcileStrategy: {type: string, enum: [ChartVersion, Revision]}
  kind: {type: string, enum: [HelmRepository, GitRepository, Bucket]}
  name: {type: string, maxLength: 253, minLength: 1}
  namespace: {type: string, maxLength: 63, minLength: 1}
  sourceRef: {required: [kind, name], properties: {apiVersion: string, kind: kind, name: name, namespace: namespace}}
  strings: {items: string}
  reference: {required: [name], properties: {name: string}}
  verify:
    required: [provider]
    properties: {provider: {type: string, default: cosign, enum: [cosign, notation]}, secretRef: reference}
  target:
    properties: {annotationSelector: string, group: string, kind: string, labelSelector: string, name: string,
      namespace: string, version: string}
  driftDetection:
    properties:
      ignore: {items: {required: [paths], properties: {paths: strings, target: target}}}
      mode: {type: string, enum: [enabled, warn, disabled]}
  crds: {type: string, enum: [Skip, Create, CreateReplace]}
  remediation: {properties: {ignoreTestFailures: boolean, remediateLastFailure: boolean, retries: integer}}
  strategy:
    required: [name]
    properties: {name: {type: string, enum: [RemediateOnFailure, RetryOnFailure]}, retryInterval: duration}
    not: {required: [retryInterval], properties: {name: {enum: [RemediateOnFailure]}}}
  secretRef: {required: [name], properties: {key: string, name: string}}
  kubeConfig:
    properties: {configMapRef: reference, secretRef: secretRef}
    oneOf: [{required: [configMapRef]}, {required: [secretRef]}]
  images: {items: {required: [name], properties: {digest: string, name: string, newName: string, newTag: string}}}
  patches: {items: {required: [patch], properties: {patch: string, target: target}}}
  releaseName: {type: string, maxLength: 53, minLength: 1}
  serverSideApply: {type: string, enum: [enabled, disabled, auto]}
  test:
    properties:
      enable: boolean
      filters: {items: {required: [name], properties: {exclude: boolean, name: name}}}
      ignoreFailures: boolean
      timeout: duration
  uninstall:
    properties:
      deletionPropagation: {type: string, enum: [background, foreground, orphan]}
      disableHooks: boolean
      disableWait: boolean
      keepHistory: boolean
      timeout: duration
  remediationV2:
    properties: {ignoreTestFailures: boolean, remediateLastFailure: boolean, retries: integer,
      strategy: {type: string, enum: [rollback, uninstall]}}
  kindV2: {type: string, enum: [Secret, ConfigMap]}
  targetPath: {type: string, maxLength: 250, pattern: '^([a-zA-Z0-9_\-.\\\/]|\[[0-9]{1,5}\])+$'}
  valuesKey: {type: string, maxLength: 253, pattern: '^[\-._a-zA-Z0-9]+$'}
  chartRef:
    required: [kind, name]
    properties: {apiVersion: string, kind: {type: string, enum: [OCIRepository, HelmChart]}, name: name,
      namespace: namespace}
  dependsOn: {items: {required: [name], properties: {name: string, namespace: string}}}
  install:
    properties: {crds: crds, createNamespace: boolean, disableHooks: boolean, disableOpenAPIValidation: boolean,
      disableWait: boolean, disableWaitForJobs: boolean, remediation: remediation, replace: boolean, skipCRDs: boolean,
      timeout: duration}
  patchesJson6902:
    items:
      required: [patch, target]
      properties:
        patch:
          items:
            required: [op, path]
            properties: {from: string, op: {type: string, enum: [test, remove, add, replace, move, copy]}, path: string,
              value: any}
        target: target
  rollback:
    properties: {cleanupOnFail: boolean, disableHooks: boolean, disableWait: boolean, disableWaitForJobs: boolean,
      force: boolean, recreate: boolean, timeout: duration}
  upgrade:
    properties: {cleanupOnFail: boolean, crds: crds, disableHooks: boolean, disableOpenAPIValidation: boolean,
      disableWait: boolean, disableWaitForJobs: boolean, force: boolean, preserveValues: boolean,
      remediation: remediationV2, timeout: duration}
  valuesFrom:
    items:
      required: [kind, name]
      properties: {kind: kindV2, name: name, optional: boolean, targetPath: targetPath, valuesKey: valuesKey}
