group: nfd.k8s-sigs.io
kind: NodeFeatureRule
scope: Cluster
source: kubernetes-sigs/node-feature-discovery v0.19.0, deployment/helm/node-feature-discovery/crds/nfd-api-crds.yaml
versions:
  v1alpha1:
    required: [spec]
    properties:
      spec:
        required: [rules]
        properties:
          rules:
            items:
              required: [name]
              properties:
                annotations: stringMap
                extendedResources: stringMap
                labels: stringMap
                labelsTemplate: string
                matchAny: {items: {required: [matchFeatures], properties: {matchFeatures: features}}}
                matchFeatures: features
                name: string
                taints: {items: 'builtin:core.v1.Taint'}
                vars: stringMap
                varsTemplate: string
definitions:
  stringMap: {additionalProperties: string}
  features:
    items:
      required: [feature]
      properties: {feature: string, matchExpressions: {additionalProperties: expression}, matchName: expression}
  expression:
    required: [op]
    properties:
      op: {type: string, enum: [In, NotIn, InRegexp, Exists, DoesNotExist, Gt, Ge, Lt, Le, GtLt, GeLe, IsTrue, IsFalse]}
      type: string
      value: {items: string}
