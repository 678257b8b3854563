group: kustomize.toolkit.fluxcd.io
kind: Kustomization
scope: Namespaced
source: fluxcd/kustomize-controller config/crd/bases, at v1.9.4 (v1), v1.7.3 (v1beta2) and v1.6.1 (v1beta1)
# Beta versions also allow what Flux 0.41 allows.
versions:
  v1:
    properties:
      spec:
        required: [interval, prune, sourceRef]
        properties:
          buildMetadata: {items: {type: string, enum: [originAnnotations, transformerAnnotations]}}
          commonMetadata: commonMetadata
          components: strings
          decryption:
            required: [provider]
            properties: {provider: {type: string, enum: [sops]}, secretRef: reference, serviceAccountName: string}
          deletionPolicy: {type: string, enum: [MirrorPrune, Delete, WaitForTermination, Orphan]}
          dependsOn: {items: {required: [name], properties: {name: string, namespace: string, readyExpr: string}}}
          force: boolean
          healthCheckExprs:
            items:
              required: [apiVersion, current]
              properties: {apiVersion: string, current: string, failed: string, inProgress: string, kind: string}
          healthChecks: healthChecks
          ignore: {items: {required: [paths], properties: {paths: strings, target: target}}}
          ignoreMissingComponents: boolean
          images: images
          interval: duration
          kubeConfig: kubeConfig
          namePrefix: namePrefix
          nameSuffix: namePrefix
          patches: {items: {required: [patch], properties: {patch: string, target: target}}}
          path: string
          postBuild:
            properties: {substitute: stringMap, substituteFrom: substituteFrom,
              substituteStrategy: {type: string, enum: [WithVariables, Always]}}
          prune: boolean
          retryInterval: duration
          serviceAccountName: string
          sourceRef:
            required: [kind, name]
            properties:
              apiVersion: string
              kind: {type: string, enum: [OCIRepository, GitRepository, Bucket, ExternalArtifact]}
              name: string
              namespace: string
          suspend: boolean
          targetNamespace: targetNamespace
          timeout: duration
          wait: boolean
  v1beta2:
    properties:
      spec:
        required: [interval, prune, sourceRef]
        properties:
          commonMetadata: commonMetadata
          components: strings
          decryption: decryption
          dependsOn: dependsOn
          force: boolean
          healthChecks: healthChecks
          images: images
          interval: duration
          kubeConfig: kubeConfig
          patches: patches
          patchesJson6902: patchesJson6902
          patchesStrategicMerge: {items: any}
          path: string
          postBuild: {properties: {substitute: stringMap, substituteFrom: substituteFrom}}
          prune: boolean
          retryInterval: duration
          serviceAccountName: string
          sourceRef:
            required: [kind, name]
            properties: {apiVersion: string, kind: {type: string, enum: [OCIRepository, GitRepository, Bucket]},
              name: string, namespace: string}
          suspend: boolean
          targetNamespace: targetNamespace
          timeout: duration
          validation: validation
          wait: boolean
  v1beta1:
    properties:
      spec:
        required: [interval, prune, sourceRef]
        properties:
          decryption: decryption
          dependsOn: dependsOn
          force: boolean
          healthChecks: healthChecks
          images: images
          interval: string
          kubeConfig: {properties: {secretRef: reference}}
          patches: patches
          patchesJson6902: patchesJson6902
          patchesStrategicMerge: {items: any}
          path: string
          postBuild:
            properties:
              substitute: stringMap
              substituteFrom: {items: {required: [kind, name], properties: {kind: kind, name: name}}}
          prune: boolean
          retryInterval: string
          serviceAccountName: string
          sourceRef:
            required: [kind, name]
            properties: {apiVersion: string, kind: {type: string, enum: [GitRepository, Bucket]}, name: string,
              namespace: string}
          suspend: boolean
          targetNamespace: targetNamespace
          timeout: string
          validation: validation
definitions:
  stringMap: {additionalProperties: string}
  commonMetadata: {properties: {annotations: stringMap, labels: stringMap}}
  strings: {items: string}
  reference: {required: [name], properties: {name: string}}
  healthChecks:
    items: {required: [kind, name], properties: {apiVersion: string, kind: string, name: string, namespace: string}}
  target:
    properties: {annotationSelector: string, group: string, kind: string, labelSelector: string, name: string,
      namespace: string, version: string}
  images: {items: {required: [name], properties: {digest: string, name: string, newName: string, newTag: string}}}
  duration: {type: string, pattern: '^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$'}
  kubeConfig:
    properties: {configMapRef: reference, secretRef: {required: [name], properties: {key: string, name: string}}}
    oneOf: [{required: [configMapRef]}, {required: [secretRef]}]
  namePrefix: {type: string, maxLength: 200, minLength: 1}
  kind: {type: string, enum: [Secret, ConfigMap]}
  name: {type: string, maxLength: 253, minLength: 1}
  substituteFrom: {items: {required: [kind, name], properties: {kind: kind, name: name, optional: boolean}}}
  targetNamespace: {type: string, maxLength: 63, minLength: 1}
  decryption: {required: [provider], properties: {provider: {type: string, enum: [sops]}, secretRef: reference}}
  dependsOn: {items: {required: [name], properties: {name: string, namespace: string}}}
  patches: {items: {properties: {patch: string, target: target}}}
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
  validation: {type: string, enum: [none, client, server]}
