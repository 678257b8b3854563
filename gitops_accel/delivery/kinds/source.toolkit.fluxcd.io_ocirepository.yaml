group: source.toolkit.fluxcd.io
kind: OCIRepository
scope: Namespaced
source: fluxcd/source-controller config/crd/bases, at v1.9.1 (v1) and v1.7.4 (v1beta2)
# Beta versions also allow what Flux 0.41 allows.
versions:
  v1:
    properties:
      spec:
        required: [interval, url]
        properties:
          certSecretRef: reference
          ignore: string
          insecure: boolean
          interval: duration
          layerSelector: layerSelector
          provider: provider
          proxySecretRef: reference
          ref: ref
          secretRef: reference
          serviceAccountName: string
          suspend: boolean
          timeout: shortDuration
          url: url
          verify:
            required: [provider]
            properties: {matchOIDCIdentity: matchOIDCIdentity, provider: providerV1, secretRef: reference,
              trustedRootSecretRef: reference}
  v1beta2:
    properties:
      spec:
        required: [interval, url]
        properties:
          certSecretRef: reference
          ignore: string
          insecure: boolean
          interval: duration
          layerSelector: layerSelector
          provider: provider
          proxySecretRef: reference
          ref: ref
          secretRef: reference
          serviceAccountName: string
          suspend: boolean
          timeout: shortDuration
          url: url
          verify:
            required: [provider]
            properties: {matchOIDCIdentity: matchOIDCIdentity, provider: providerV1, secretRef: reference}
definitions:
  reference: {required: [name], properties: {name: string}}
  duration: {type: string, pattern: '^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$'}
  layerSelector: {properties: {mediaType: string, operation: {type: string, enum: [extract, copy]}}}
  provider: {type: string, enum: [generic, aws, azure, gcp]}
  ref: {properties: {digest: string, semver: string, semverFilter: string, tag: string}}
  shortDuration: {type: string, pattern: '^([0-9]+(\.[0-9]+)?(ms|s|m))+$'}
  url: {type: string, pattern: '^oci://.*$'}
  matchOIDCIdentity: {items: {required: [issuer, subject], properties: {issuer: string, subject: string}}}
  providerV1: {type: string, default: cosign, enum: [cosign, notation]}
