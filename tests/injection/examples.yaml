# Harmless text for every place in the spec that takes some. Awkward text goes between the letters of `zq`.

# The one pool of each accelerator's spec.
pools:
  nvidia: {model: NVIDIA-A100-SXM4-80GB, devices: 2}
  amd: {model: MI300X, devices: 8}
  intel-gpu: {driver: xe, devices: 2}
  gaudi: {devices: 8}
  neuron: {instanceType: inf2.xlarge}
  tpu: {model: tpu-v6e-slice, topology: 2x2, devices: 4}
  hami: {model: Tesla-T4, devices: 2}
  openxpu: {model: Tesla-T4, devices: 2}
  ascend: {model: Ascend310P, devices: 4}
  graphcore-c600: {devices: 4}
  graphcore-ipu-pod: {ipus: 16, controller: {host: zq.example.com, label: rack=zq}}
  custom: {plugins: [pzq]}

# What a block needs before its other keys count.
needs:
  accelerators.amd: {accelerators: {amd: {driver: operator, driverImage: example.com/zq/amdgpu}}}
  accelerators.graphcore-c600: {accelerators: {graphcore-c600: {image: "example.com/plugin:1"}}}
  accelerators.ascend.volcano: {accelerators: {ascend: {volcano: {build: mindcluster, plugin: volcano-npu_zq}}}}
  accelerators.custom:
    accelerators:
      custom:
        plugins:
          pzq:
            resources: {example.com/zq: 2}
            chart: {repository: "https://example.com/zq", name: czq, version: 1.0.0-zq}
            test: {image: "example.com/tools:1", command: [tzq]}
  addons.kueue: &queues
    queues: {backend: kueue, teams: {tzq: {namespaces: [nzq], shares: {gzq: 50%}}}}
  queues: *queues
  addons.volcano: {pools: {gzq: {accelerator: ascend, model: Ascend310P}}}
  addons.nfd: &intel {pools: {gzq: {accelerator: intel-gpu, model: null, driver: xe}}}
  addons.cert-manager: *intel

# For each block of the schema that has the key.
common:
  version: [99.9.9-zq]
  namespace: [ownzq]
  image: &images ["example.com/zq:1"]
  sidecarImage: *images
  schedulerImage: *images
  controllerImage: *images
  values: [{podLabels: {kzq: vzq}, extra: [lzq]}, {fullnameOverride: fzq, nameOverride: fzq}]
  chart:
    - {repository: "https://example.com/zq", secretName: szq, certSecretName: ezq}
    - {path: charts/zq}
  valuesFrom: [[{name: vzq, valuesKey: kzq}]]
  dependsOn: [[dzq]]
  releaseName: [rzq]
  helmRelease: [{name: hzq, namespace: nzq, storageNamespace: szq}]
  omitValues: [[node.zq]]

# A patch's target, by the end of its block's name. The first that fits counts.
targets:
  graphcore-ipu-pod.test: {apiVersion: graphcore.ai/v1alpha1, kind: IPUJob}
  .test: {apiVersion: batch/v1, kind: Job}
  .queues: {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue}
  queues: {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue}
  intel-gpu.plugins: {apiVersion: deviceplugin.intel.com/v1, kind: GpuDevicePlugin}
  ascend.volcano: &deployment {apiVersion: apps/v1, kind: Deployment}
  extender: *deployment
  kubeScheduler: *deployment
  ascend: &daemons {apiVersion: apps/v1, kind: DaemonSet}
  gaudi: *daemons
  c600: *daemons
  openxpu: *daemons
  "": {apiVersion: apps/v1, kind: Deployment, metadata: {name: dzq, namespace: nzq}}

# By the block that they are for: overlays.
own:
  "":
    - {name: czq, kubernetes: "1.34", schedulers: [szq], runtimeClasses: [rzq]}
    - {registryMirror: example.com/zq, chartMirror: "oci://example.com/zq", imagePullSecrets: [szq]}
    - {registryMirror: {zq.io: example.com/zq}}
    - {chartMirror: {repository: "https://example.com/zq", secretName: szq, certSecretName: ezq}}
    - proxy: {http: "http://hzq:3128", https: "http://szq:3128", noProxy: [.zq.com]}
      caBundle: {configMap: mzq, key: kzq}
    - delivery: {repoURL: "https://example.com/zq.git", revision: rzq, path: clusters/zq, namespace: nzq}
    - delivery: {repoURL: "ssh://git@example.com/zq.git", dependsOn: [dzq]}
    - delivery: {repoURL: "git@example.com:zq.git"}
    - delivery: {secretName: szq, interval: 10m, version: "2.7"}
    - delivery: {source: {name: szq, namespace: nzq}}
    - delivery: {project: pzq, destination: {server: "https://zq:6443"}}
    - delivery: {destination: {name: dzq}}
    - {platform: k3s, distribution: k3s}
    - variants: [{when: {name: [vzq]}, then: {name: wzq}}, {when: {kubernetes: ["1.34"]}, then: {schedulers: [szq]}}]
      kubernetes: "1.34"
    - poolDefaults: {nvidia: {labels: {kzq: vzq}, taints: ["t=zq:NoSchedule"]}}
    - pools:
        ozq:
          nodes: [nzq]
          cpu: 15500m
          memory: 64Gi
          disk: 500Gi
          labels: {example.com/zq: vzq}
          taints: ["kzq=v:NoSchedule", "k=vzq:NoExecute"]
          resources: {example.com/rzq: 1}
    - pools: {gzq: {selector: {kzq: vzq}, taints: ["k=zq:NoSchedule"], tests: on-demand}}
  queues:
    - *queues
    - {queues: {unmetered: [example.com/zq]}}
    - {queues: {backend: volcano, teams: {tzq: {namespaces: [nzq], shares: {gzq: 50%}}}}}
  accelerators.nvidia:
    - accelerators:
        nvidia:
          runtimeClassName: rzq
          dropConfigs: [dzq]
          minimumDisk: 20Gi
          models: {Mzq: {family: fzq, computeCapability: "8.0", memoryMiB: 40960, migProfiles: [1g.5gb, 7g.40gb]}}
          nodeImages: {izq: {driver: true}}
          instanceTypes: {tzq: {model: Mzq, devices: 2, cpu: 15500m, memory: 64Gi}}
      pools: {gzq: {model: null, instanceType: tzq, image: izq, mig: {1g.5gb: 7}}}
    - pools: {gzq: {model: Mzq, timeSlicing: {replicas: 2}, driverVersion: 580.65.06}}
    - pools: {gzq: {mig: [{devices: [0], profiles: {1g.10gb: 7}}]}}
    - pools: {gzq: {mig: {1g.10gb: 7}, timeSlicing: {replicas: 2}, existingConfigs: {sharing: szq, mig: mzq}}}
  accelerators.amd:
    - accelerators: {amd: {driverImage: example.com/zq/amdgpu, driverVersion: 6.4.1, driverSecret: szq, dropConfigs: [dzq]}}
    - pools: {gzq: {partition: cpx_nps4}}
    - pools: {gzq: {partition: {cpx_nps4: 8}}}
  accelerators.openxpu:
    - accelerators: {openxpu: {extender: {host: zq.example.com}, kubeScheduler: {name: szq}}}
    - accelerators: {openxpu: {extender: {host: hzq.example.com}}}
      kubernetes: "1.22"
    - pools: {gzq: {model: Mzq, gpuMemoryMiB: 16000}}
  accelerators.hami:
    - pools: {gzq: {model: Mzq, gpuMemoryMiB: 16000}}
  accelerators.ascend:
    - pools: {gzq: {resourceName: huawei.com/zq, model: Ascend310}}
      accelerators: {ascend: {stack: huawei-cloud}}
    - pools: {gzq: {vnpu: {sizes: {2c: 4}}}}
  accelerators.ascend.volcano:
    - accelerators: {ascend: {volcano: {plugin: volcano-npu_zq, initParams: {kzq: vzq}}}}
  accelerators.graphcore-c600:
    - accelerators:
        graphcore-c600: {mounts: [{hostPath: /hzq, mountPath: /mzq}, {hostPath: /var/lib/kubelet/device-plugins}]}
  accelerators.graphcore-ipu-pod:
    - accelerators:
        graphcore-ipu-pod: {imageRegistry: example.com/zq, macvlan: {network: nzq, resource: example.com/rzq}}
    - pools: {gzq: {controller: {host: zq.example.com, label: rack=zq, version: 1.18.0}}}
    - pools: {gzq: {controller: "zq.example.com:8090:rack=a"}}
    - pools: {gzq: {controller: "example.com:8090:rack=zq"}}
  accelerators.intel-gpu:
    - accelerators: {intel-gpu: {plugins: {image: "zq.example.com/intel-gpu-plugin:0.36.0"}}}
  accelerators.neuron:
    - accelerators: {neuron: {scheduler: true, schedulerName: szq}}
      pools: {gzq: {instanceType: inf2.xlarge}}
  accelerators.tpu:
    - pools: {gzq: {model: tpu-v6e-slice, topology: 2x2}}
  accelerators.custom:
    - accelerators:
        custom:
          plugins:
            pzq:
              resources: {example.com/zq: 2}
              labels: {kzq: vzq}
              discoveredLabels: {dzq: wzq}
              chart:
                name: czq
                selectorKeys: [azq]
                tolerationKeys: [bzq]
                clusterKinds: [zq.io/Thing]
                images: [{key: izq, nameKey: jzq, tagKey: lzq, image: "example.com/izq:1"}]
              test: {command: [tzq]}
      pools: {gzq: {plugins: [pzq]}}
    - accelerators:
        custom:
          plugins:
            pzq:
              chart: null
              image: example.com/zq:1
              command: [czq]
              args: [azq]
              env: {Ezq: vzq}
              mounts: [{hostPath: /hzq, mountPath: /mzq}]
              files: {/etc/zq: fzq}
