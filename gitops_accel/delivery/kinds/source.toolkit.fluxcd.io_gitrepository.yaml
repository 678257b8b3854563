group: source.toolkit.fluxcd.io
kind: GitRepository
scope: Namespaced
source: fluxcd/source-controller config/crd/bases, at v1.9.1 (v1), v1.7.4 (v1beta2) and v1.6.2 (v1beta1)
# Beta versions also allow what Flux 0.41 allows.
versions:
  v1:
    properties:
      spec:
        required: [interval, url]
        properties:
          ignore: string
          include: include
          interval: duration
          provider: {type: string, enum: [generic, aws, azure, github]}
          proxySecretRef: reference
          recurseSubmodules: boolean
          ref: ref
          secretRef: reference
          serviceAccountName: string
          sparseCheckout: {items: string}
          suspend: boolean
          timeout: shortDuration
          url: url
          verify:
            required: [secretRef]
            properties: {mode: {type: string, enum: [head, HEAD, Tag, TagAndHEAD]}, secretRef: reference}
        not: {required: [serviceAccountName], not: {required: [provider], properties: {provider: {enum: [aws, azure]}}}}
  v1beta2:
    properties:
      spec:
        required: [interval, url]
        properties: {accessFrom: accessFrom, gitImplementation: gitImplementation, ignore: string, include: include,
          interval: duration, recurseSubmodules: boolean, ref: ref, secretRef: reference, suspend: boolean,
          timeout: shortDuration, url: url, verify: verify}
  v1beta1:
    properties:
      spec:
        required: [interval, url]
        properties:
          accessFrom: accessFrom
          gitImplementation: gitImplementation
          ignore: string
          include: include
          interval: string
          recurseSubmodules: boolean
          ref: {properties: {branch: string, commit: string, semver: string, tag: string}}
          secretRef: reference
          suspend: boolean
          timeout: string
          url: url
          verify: verify
definitions:
  reference: {required: [name], properties: {name: string}}
  include: {items: {required: [repository], properties: {fromPath: string, repository: reference, toPath: string}}}
  duration: {type: string, pattern: '^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$'}
  ref: {properties: {branch: string, commit: string, name: string, semver: string, tag: string}}
  shortDuration: {type: string, pattern: '^([0-9]+(\.[0-9]+)?(ms|s|m))+$'}
  url: {type: string, pattern: '^(http|https|ssh)://.*$'}
  accessFrom:
    required: [namespaceSelectors]
    properties: {namespaceSelectors: {items: {properties: {matchLabels: {additionalProperties: string}}}}}
  gitImplementation: {type: string, enum: [go-git, libgit2]}
  verify: {required: [mode], properties: {mode: {type: string, enum: [head]}, secretRef: reference}}
