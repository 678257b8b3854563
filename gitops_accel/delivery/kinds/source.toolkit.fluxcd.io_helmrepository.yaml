group: source.toolkit.fluxcd.io
kind: HelmRepository
scope: Namespaced
source: fluxcd/source-controller config/crd/bases, at v1.9.1 (v1), v1.7.4 (v1beta2) and v1.6.2 (v1beta1)
# Beta versions also allow what Flux 0.41 allows.
versions:
  v1:
    properties:
      spec:
        required: [url]
        properties: {accessFrom: accessFrom, certSecretRef: reference, insecure: boolean, interval: duration,
          passCredentials: boolean, provider: provider, secretRef: reference, suspend: boolean, timeout: shortDuration,
          type: type, url: {type: string, pattern: '^(http|https|oci)://.*$'}}
  v1beta2:
    properties:
      spec:
        required: [url]
        properties: {accessFrom: accessFrom, certSecretRef: reference, insecure: boolean, interval: duration,
          passCredentials: boolean, provider: provider, secretRef: reference, suspend: boolean, timeout: shortDuration,
          type: type, url: string}
  v1beta1:
    properties:
      spec:
        required: [interval, url]
        properties: {accessFrom: accessFrom, interval: string, passCredentials: boolean, secretRef: reference,
          suspend: boolean, timeout: string, url: string}
definitions:
  accessFrom:
    required: [namespaceSelectors]
    properties: {namespaceSelectors: {items: {properties: {matchLabels: {additionalProperties: string}}}}}
  reference: {required: [name], properties: {name: string}}
  duration: {type: string, pattern: '^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$'}
  provider: {type: string, enum: [generic, aws, azure, gcp]}
  shortDuration: {type: string, pattern: '^([0-9]+(\.[0-9]+)?(ms|s|m))+$'}
  type: {type: string, enum: [default, oci]}
