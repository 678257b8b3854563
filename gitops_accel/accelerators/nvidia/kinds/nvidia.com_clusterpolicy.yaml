group: nvidia.com
kind: ClusterPolicy
scope: Cluster
source: NVIDIA/gpu-operator v26.7.0 deployments/gpu-operator/crds/nvidia.com_clusterpolicies.yaml
versions:
  v1:
    properties:
      spec:
        required: [daemonsets, dcgm, dcgmExporter, devicePlugin, driver, gfd, nodeStatusExporter, operator, toolkit]
        properties:
          ccManager:
            properties: {args: strings, defaultMode: {type: string, enum: ['on', 'off', devtools]}, enabled: boolean,
              env: env, hostNetwork: boolean, image: image, imagePullPolicy: string, imagePullSecrets: strings,
              repository: string, resources: resources, version: string}
          cdi: {properties: {default: boolean, enabled: boolean, nriPluginEnabled: boolean}}
          daemonsets:
            properties: {annotations: stringMap, labels: stringMap,
              podSecurityContext: 'builtin:core.v1.PodSecurityContext', priorityClassName: string,
              rollingUpdate: {properties: {maxUnavailable: string}}, tolerations: {items: 'builtin:core.v1.Toleration'},
              updateStrategy: {type: string, enum: [RollingUpdate, OnDelete]}}
          dcgm:
            properties: {args: strings, enabled: boolean, env: env, hostNetwork: boolean, hostPort: integer,
              image: image, imagePullPolicy: string, imagePullSecrets: strings, repository: string,
              resources: resources, version: string}
          dcgmExporter:
            properties: {annotations: stringMap, args: strings, config: {properties: {name: string}},
              enablePodLabels: boolean, enablePodUID: boolean, enabled: boolean, env: env, hostNetwork: boolean,
              hostPID: boolean, hpcJobMapping: {properties: {directory: string, enabled: boolean}}, image: image,
              imagePullPolicy: string, imagePullSecrets: strings, podLabelAllowlistRegex: strings, repository: string,
              resources: resources, service: {properties: {internalTrafficPolicy: string, type: string}},
              serviceMonitor: serviceMonitor, version: string}
          devicePlugin:
            properties: {args: strings, config: config, enabled: boolean, env: env, hostNetwork: boolean, image: image,
              imagePullPolicy: string, imagePullSecrets: strings, mps: {properties: {root: string}}, repository: string,
              resources: resources, version: string}
          driver:
            properties:
              args: strings
              certConfig: {properties: {name: string}}
              enabled: boolean
              env: env
              hostNetwork: boolean
              image: image
              imagePullPolicy: string
              imagePullSecrets: strings
              kernelModuleConfig: {properties: {name: string}}
              kernelModuleType: {type: string, enum: [auto, open, proprietary]}
              licensingConfig: {properties: {configMapName: string, nlsEnabled: boolean, secretName: string}}
              livenessProbe: livenessProbe
              manager: driverManager
              rdma: {properties: {enabled: boolean, useHostMofed: boolean}}
              readinessProbe: livenessProbe
              repoConfig: {properties: {configMapName: string}}
              repository: string
              resources: resources
              secretEnv: string
              startupProbe: livenessProbe
              upgradePolicy:
                properties:
                  autoUpgrade: boolean
                  drain:
                    properties: {deleteEmptyDir: boolean, enable: boolean, force: boolean, podSelector: string,
                      timeoutSeconds: {type: integer, minimum: 0}}
                  maxParallelUpgrades: {type: integer, minimum: 0}
                  maxUnavailable: int-or-string
                  podDeletion:
                    properties: {deleteEmptyDir: boolean, force: boolean, timeoutSeconds: {type: integer, minimum: 0}}
                  waitForCompletion: {properties: {podSelector: string, timeoutSeconds: {type: integer, minimum: 0}}}
              useNvidiaDriverCRD: boolean
              useOpenKernelModules: boolean
              usePrecompiled: boolean
              version: string
              virtualTopology: {properties: {config: string}}
          gdrcopy: gdrcopy
          gds: gdrcopy
          gfd: gfd
          hostPaths: {properties: {driverInstallDir: string, kubeletRootDir: string, rootFS: string}}
          kataManager:
            properties:
              args: strings
              config:
                properties:
                  artifactsDir: string
                  runtimeClasses:
                    items:
                      required: [artifacts, name]
                      properties:
                        artifacts: {required: [url], properties: {pullSecret: string, url: string}}
                        name: string
                        nodeSelector: stringMap
              enabled: boolean
              env: env
              hostNetwork: boolean
              image: image
              imagePullPolicy: string
              imagePullSecrets: strings
              repository: string
              resources: resources
              version: string
          kataSandboxDevicePlugin: gfd
          mig: {properties: {strategy: {type: string, enum: [none, single, mixed]}}}
          migManager:
            properties:
              args: strings
              config: {properties: {default: {type: string, enum: [all-disabled, '']}, name: string}}
              enabled: boolean
              env: env
              gpuClientsConfig: {properties: {name: string}}
              hostNetwork: boolean
              image: image
              imagePullPolicy: string
              imagePullSecrets: strings
              repository: string
              resources: resources
              version: string
          nodeStatusExporter: gfd
          operator:
            properties:
              annotations: stringMap
              defaultRuntime: string
              initContainer:
                properties: {image: image, imagePullPolicy: string, imagePullSecrets: strings, repository: string,
                  version: string}
              labels: stringMap
              metrics: {properties: {serviceMonitor: serviceMonitor}}
              runtimeClass: string
              use_ocp_driver_toolkit: boolean
          psa: {properties: {enabled: boolean}}
          psp: {properties: {enabled: boolean}}
          sandboxDevicePlugin: gfd
          sandboxWorkloads:
            properties:
              defaultWorkload: {type: string, enum: [container, vm-passthrough, vm-vgpu]}
              enabled: boolean
              mode: {type: string, enum: [kubevirt, kata]}
          toolkit:
            properties: {args: strings, enabled: boolean, env: env, hostNetwork: boolean, image: image,
              imagePullPolicy: string, imagePullSecrets: strings, installDir: string, repository: string,
              resources: resources, version: string}
          validator:
            properties: {args: strings, cuda: cuda, driver: cuda, env: env, hostNetwork: boolean, image: image,
              imagePullPolicy: string, imagePullSecrets: strings, plugin: cuda, repository: string,
              resources: resources, toolkit: cuda, version: string, vfioPCI: cuda, vgpuDevices: cuda, vgpuManager: cuda}
          vfioManager:
            properties: {args: strings, driverManager: driverManager, enabled: boolean, env: env, hostNetwork: boolean,
              image: image, imagePullPolicy: string, imagePullSecrets: strings, repository: string,
              resources: resources, version: string}
          vgpuDeviceManager:
            properties: {args: strings, config: config, enabled: boolean, env: env, hostNetwork: boolean, image: image,
              imagePullPolicy: string, imagePullSecrets: strings, repository: string, resources: resources,
              version: string}
          vgpuManager:
            properties: {args: strings, driverManager: driverManager, enabled: boolean, env: env, hostNetwork: boolean,
              image: image, imagePullPolicy: string, imagePullSecrets: strings,
              kernelModuleConfig: {properties: {name: string}}, repository: string, resources: resources,
              version: string}
definitions:
  strings: {items: string}
  env: {items: {required: [name], properties: {name: string, value: string}}}
  image: {type: string, pattern: '[a-zA-Z0-9\-]+'}
  quantities:
    additionalProperties:
      pattern: '^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$'
      x-kubernetes-int-or-string: true
  resources: {properties: {limits: quantities, requests: quantities}}
  stringMap: {additionalProperties: string}
  interval:
    type: string
    pattern: '^(0|(([0-9]+)y)?(([0-9]+)w)?(([0-9]+)d)?(([0-9]+)h)?(([0-9]+)m)?(([0-9]+)s)?(([0-9]+)ms)?)$'
  serviceMonitor:
    properties:
      additionalLabels: stringMap
      enabled: boolean
      honorLabels: boolean
      interval: interval
      relabelings:
        items:
          properties:
            action:
              type: string
              enum: [replace, Replace, keep, Keep, drop, Drop, hashmod, HashMod, labelmap, LabelMap, labeldrop,
                LabelDrop, labelkeep, LabelKeep, lowercase, Lowercase, uppercase, Uppercase, keepequal, KeepEqual,
                dropequal, DropEqual]
            modulus: {type: integer, minimum: 0}
            regex: string
            replacement: string
            separator: string
            sourceLabels: strings
            targetLabel: string
      scrapeTimeout: interval
  config: {properties: {default: string, name: string}}
  livenessProbe:
    properties: {failureThreshold: {type: integer, minimum: 1}, initialDelaySeconds: integer,
      periodSeconds: {type: integer, minimum: 1}, successThreshold: {type: integer, minimum: 1},
      timeoutSeconds: {type: integer, minimum: 1}}
  driverManager:
    properties: {env: env, image: image, imagePullPolicy: string, imagePullSecrets: strings, repository: string,
      version: string}
  gdrcopy:
    properties: {args: strings, enabled: boolean, env: env, image: image, imagePullPolicy: string,
      imagePullSecrets: strings, repository: string, version: string}
  gfd:
    properties: {args: strings, enabled: boolean, env: env, hostNetwork: boolean, image: image, imagePullPolicy: string,
      imagePullSecrets: strings, repository: string, resources: resources, version: string}
  cuda: {properties: {env: env}}
