group: argoproj.io
kind: AppProject
scope: Namespaced
source: argoproj/argo-cd v3.5.1 manifests/crds/appproject-crd.yaml
versions:
  v1alpha1:
    required: [metadata, spec]
    properties:
      spec:
        properties:
          clusterResourceBlacklist: clusterResourceBlacklist
          clusterResourceWhitelist: clusterResourceBlacklist
          description: {type: string, maxLength: 255}
          destinationServiceAccounts:
            items:
              required: [defaultServiceAccount, server]
              properties: {defaultServiceAccount: string, namespace: string, server: string}
          destinations: {items: {properties: {name: string, namespace: string, server: string}}}
          namespaceResourceBlacklist: namespaceResourceBlacklist
          namespaceResourceWhitelist: namespaceResourceBlacklist
          orphanedResources:
            properties: {ignore: {items: {properties: {group: string, kind: string, name: string}}}, warn: boolean}
          permitOnlyProjectScopedClusters: boolean
          roles:
            items:
              required: [name]
              properties:
                description: string
                groups: strings
                jwtTokens: {items: {required: [iat], properties: {exp: integer, iat: integer, id: string}}}
                name: string
                policies: strings
          signatureKeys: {items: {required: [keyID], properties: {keyID: string}}}
          sourceIntegrity:
            required: [git]
            properties:
              git:
                required: [policies]
                properties:
                  policies:
                    items:
                      required: [gpg, repos]
                      properties:
                        gpg: {required: [keys, mode], properties: {keys: strings, mode: string}}
                        repos: {items: {required: [url], properties: {url: string}}}
          sourceNamespaces: strings
          sourceRepos: strings
          syncWindows:
            items:
              properties: {andOperator: boolean, applications: strings, clusters: strings, description: string,
                duration: string, kind: string, manualSync: boolean, namespaces: strings, schedule: string,
                syncOverrun: boolean, timeZone: string}
definitions:
  clusterResourceBlacklist: {items: {required: [group, kind], properties: {group: string, kind: string, name: string}}}
  namespaceResourceBlacklist: {items: {required: [group, kind], properties: {group: string, kind: string}}}
  strings: {items: string}
