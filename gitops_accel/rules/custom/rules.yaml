crd-rule:
  summary: A custom resource breaks a CEL rule of its CRD.
  why: >-
    The API server runs each rule under `x-kubernetes-validations`, after defaults, and refuses the object if one is
    false or reads a field that is not set. Rules that compare with the stored object are not run.
  source: kube-apiserver 1.34.3.
  wrong: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: pools.example.com}
    spec:
      group: example.com
      scope: Cluster
      names: {kind: Pool, plural: pools}
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties: {least: {type: integer}, most: {type: integer}}
                  x-kubernetes-validations:
                    - {rule: self.least <= self.most, message: least must not exceed most}
    ---
    apiVersion: example.com/v1
    kind: Pool
    metadata: {name: train}
    spec: {least: 4, most: 2}
  fix: {"most: 2": "most: 8"}
