group: amd.com
kind: DeviceConfig
scope: Namespaced
source: ROCm/gpu-operator v1.5.1 helm-charts-k8s/crds/deviceconfig-crd.yaml
versions:
  v1alpha1:
    properties:
      spec:
        properties:
          commonConfig:
            properties:
              imageRegistrySecrets: {items: reference}
              initContainerImage: string
              utilsContainer:
                properties: {image: image, imagePullPolicy: pullPolicy, imageRegistrySecret: reference}
          configManager:
            properties: {config: reference, configManagerTolerations: tolerations, enable: boolean, image: image, imagePullPolicy: pullPolicy,
              imageRegistrySecret: reference, selector: strings, upgradePolicy: upgradePolicy}
          devicePlugin:
            properties:
              devicePluginArguments: strings
              devicePluginImage: image
              devicePluginImagePullPolicy: pullPolicy
              devicePluginTolerations: tolerations
              enableDevicePlugin: boolean
              enableNodeLabeller: boolean
              hostNetwork: boolean
              imageRegistrySecret: reference
              kubeletSocketPath: {pattern: '^(/[^/\0]+)*(/)?$', type: string}
              nodeLabellerArguments: {items: string}
              nodeLabellerImage: image
              nodeLabellerImagePullPolicy: pullPolicy
              nodeLabellerTolerations: tolerations
              upgradePolicy: upgradePolicy
          draDriver:
            properties: {cmdLineArguments: strings, enable: boolean, image: image, imagePullPolicy: pullPolicy, imageRegistrySecret: reference,
              selector: strings, tolerations: tolerations, upgradePolicy: upgradePolicy}
          driver:
            properties:
              amdgpuInstallerRepoURL: string
              blacklist: boolean
              driverType:
                enum: [container, vf-passthrough, pf-passthrough]
                type: string
              enable: boolean
              image: {pattern: '^([a-z0-9]+(?:[._-][a-z0-9]+)*(:[0-9]+)?)(/[$a-zA-Z0-9_]+(?:[._-][$a-zA-Z0-9_]+)*)*(?::[a-z0-9._-]+)?(?:@[a-zA-Z0-9]+:[a-f0-9]+)?$',
                type: string}
              imageBuild:
                properties:
                  baseImageRegistry: string
                  baseImageRegistryTLS:
                    properties: {insecure: boolean, insecureSkipTLSVerify: boolean}
                  gpgKeyURL: string
                  packageRepoURL: string
                  sourceImageRepo: string
              imageRegistrySecret: reference
              imageRegistryTLS:
                properties: {insecure: boolean, insecureSkipTLSVerify: boolean}
              imageSign:
                properties: {certSecret: reference, keySecret: reference}
              kernelModuleConfig:
                properties:
                  loadArgs: {items: string}
                  parameters: {items: string}
                  unloadArgs: {items: string}
              tolerations: tolerations
              upgradePolicy:
                properties:
                  enable: boolean
                  maxParallelUpgrades: {minimum: 0, type: integer}
                  maxUnavailableNodes: {x-kubernetes-int-or-string: true}
                  nodeDrainPolicy: drainPolicy
                  podDeletionPolicy:
                    properties:
                      force: boolean
                      gracePeriodSeconds: integer
                      timeoutSeconds: {minimum: 0, type: integer}
                  rebootRequired: boolean
              useSourceImage: boolean
              version: string
              vfioConfig:
                properties:
                  deviceIDs: {items: string}
          metricsExporter:
            properties:
              config: reference
              enable: boolean
              hostNetwork: boolean
              image: image
              imagePullPolicy: pullPolicy
              imageRegistrySecret: reference
              nodePort: {maximum: 32767, minimum: 30000, type: integer}
              podAnnotations: strings
              podResourceAPISocketPath: {pattern: '^(/[^/\0]+)*(/)?$', type: string}
              port: integer
              prometheus:
                properties:
                  serviceMonitor:
                    properties:
                      attachMetadata:
                        properties: {node: boolean}
                      authorization:
                        properties:
                          credentials:
                            required: [key]
                            properties: {key: string, name: string, optional: boolean}
                          type: string
                      bearerTokenFile: string
                      enable: boolean
                      honorLabels: boolean
                      honorTimestamps: boolean
                      interval: {pattern: '^([0-9]+)(ms|s|m|h)$', type: string}
                      labels: strings
                      metricRelabelings: relabelings
                      relabelings: relabelings
                      tlsConfig:
                        properties:
                          ca:
                            properties:
                              configMap:
                                required: [key]
                                properties: {key: string, name: string, optional: boolean}
                              secret:
                                required: [key]
                                properties: {key: string, name: string, optional: boolean}
                          caFile: string
                          cert:
                            properties:
                              configMap:
                                required: [key]
                                properties: {key: string, name: string, optional: boolean}
                              secret:
                                required: [key]
                                properties: {key: string, name: string, optional: boolean}
                          certFile: string
                          insecureSkipVerify: boolean
                          keyFile: string
                          keySecret:
                            required: [key]
                            properties: {key: string, name: string, optional: boolean}
                          maxVersion:
                            enum: [TLS10, TLS11, TLS12, TLS13]
                            type: string
                          minVersion:
                            enum: [TLS10, TLS11, TLS12, TLS13]
                            type: string
                          serverName: string
              rbacConfig:
                properties:
                  clientCAConfigMap: reference
                  disableHttps: boolean
                  enable: boolean
                  image: image
                  secret: reference
                  staticAuthorization:
                    properties: {clientName: string, enable: boolean}
              resource: builtin:core.v1.ResourceRequirements
              selector: strings
              serviceAnnotations: strings
              serviceType:
                enum: [ClusterIP, NodePort]
                type: string
              tolerations: tolerations
              upgradePolicy: upgradePolicy
          remediationWorkflow:
            properties:
              autoStartWorkflow: boolean
              config: reference
              configMapImage: image
              enable: boolean
              maxParallelWorkflows: {minimum: 0, type: integer}
              nodeDrainPolicy: drainPolicy
              nodeRemediationLabels: strings
              nodeRemediationTaints: {items: 'builtin:core.v1.Taint'}
              rebootTimeout: {pattern: '^([0-9]+(\.[0-9]+)?(s|m|h))+$', type: string}
              testerImage: image
              ttlForFailedWorkflows: {pattern: "^([0-9]+(\\.[0-9]+)?(ns|us|\xB5s|ms|s|m|h))+$", type: string}
          selector: strings
          testRunner:
            properties:
              config: reference
              enable: boolean
              image: image
              imagePullPolicy: pullPolicy
              imageRegistrySecret: reference
              logsLocation:
                properties:
                  hostPath: string
                  logsExportSecrets: {items: reference}
                  mountPath: string
              selector: strings
              tolerations: tolerations
              upgradePolicy: upgradePolicy
definitions:
  reference:
    properties: {name: string}
  image: {pattern: '^([a-z0-9]+(?:[._-][a-z0-9]+)*(:[0-9]+)?)(/[a-z0-9]+(?:[._-][a-z0-9]+)*)*(?::[a-z0-9._-]+)?(?:@[a-zA-Z0-9]+:[a-f0-9]+)?$',
    type: string}
  pullPolicy:
    enum: [Always, IfNotPresent, Never]
    type: string
  upgradePolicy:
    properties:
      maxUnavailable: integer
      upgradeStrategy:
        enum: [RollingUpdate, OnDelete]
        type: string
  tolerations: {items: 'builtin:core.v1.Toleration'}
  strings: {additionalProperties: string}
  drainPolicy:
    properties:
      force: boolean
      gracePeriodSeconds: integer
      ignoreDaemonSets: boolean
      ignoreNamespaces: {items: string}
      timeoutSeconds: {minimum: 0, type: integer}
  relabelings:
    items:
      properties:
        action:
          enum: [replace, Replace, keep, Keep, drop, Drop, hashmod, HashMod, labelmap, LabelMap, labeldrop, LabelDrop,
            labelkeep, LabelKeep, lowercase, Lowercase, uppercase, Uppercase, keepequal, KeepEqual, dropequal, DropEqual]
          type: string
        modulus: integer
        regex: string
        replacement: string
        separator: string
        sourceLabels:
          items: {pattern: '^[a-zA-Z_][a-zA-Z0-9_]*$', type: string}
        targetLabel: string
