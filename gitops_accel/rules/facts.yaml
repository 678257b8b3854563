# Names that belong to no accelerator folder, so that a real one is never flagged and a wrong one gets a good hint.
resources:
  # Xilinx/FPGA_as_a_Service cac8e918
  - {name: amd.com/xilinx_u55c_gen3x16_xdma_base_3-0, pattern: 'amd\.com/xilinx_.+', owner: the Xilinx FPGA plugin, accelerator: false}
  # intel/intel-device-plugins-for-kubernetes v0.36.0
  - {name: npu.intel.com/accel, owner: Intel's NPU plugin}
  - {name: sgx.intel.com/epc, pattern: '(sgx|qat|dsa|iaa|dlb|fpga)\.intel\.com/.+', owner: Intel's device plugins, accelerator: false}
  # aws/karpenter-provider-aws v1.14.1
  - {name: vpc.amazonaws.com/efa, pattern: 'vpc\.amazonaws\.com/(efa|pod-eni|PrivateIPv4Address)', owner: AWS networking, accelerator: false}
  # Project-HAMi/HAMi v2.10.0, charts/hami
  - {name: hygon.com/dcunum, pattern: 'hygon\.com/dcu(num)?', owner: Hygon's device plugin}
  - {name: mthreads.com/vgpu, pattern: 'mthreads\.com/v?gpu', owner: Moore Threads' device plugin}
  - {name: metax-tech.com/gpu, pattern: 'metax-tech\.com/s?gpu', owner: MetaX's device plugin}
  - {name: enflame.com/gcu, owner: Enflame's device plugin}
  - {name: kunlunxin.com/xpu, owner: Kunlunxin's device plugin}
  - {name: birentech.com/gpu, owner: Biren's device plugin}
  - {name: vastaitech.com/va, owner: Vastai's device plugin}
  # Mellanox/k8s-rdma-shared-dev-plugin 410b0f3
  - {name: rdma/hca_shared_devices_a, pattern: 'rdma/.+', owner: the RDMA shared device plugin, accelerator: false}
  # AliyunContainerService/gpushare-scheduler-extender c0b6141
  - {name: aliyun.com/gpu-mem, owner: Aliyun's GPU share plugin}
  - {name: aliyun.com/gpu-count, owner: Aliyun's GPU share plugin}
  # koordinator-sh/apis aa4ce79
  - {name: koordinator.sh/gpu, pattern: 'koordinator\.sh/(gpu(\.shared|-core|-memory(-ratio)?)?|rdma|fpga)', owner: Koordinator, accelerator: false}
  # tkestack/gpu-manager 8cd842ed
  - {name: tencent.com/vcuda-core, owner: Tencent's GPU manager}
  - {name: tencent.com/vcuda-memory, owner: Tencent's GPU manager}
  # Cambricon/cambricon-k8s-device-plugin 3c9ed24
  - {name: cambricon.com/mlu, pattern: 'cambricon\.com/v?mlu([0-9]+)?(\..+)?', owner: Cambricon's device plugin}
  # furiosa-ai/furiosa-device-plugin 40449e20ea
  - {name: furiosa.ai/rngd, owner: Furiosa's device plugin}
# kubernetes/api, core/v1/well_known_labels.go
nodeLabels:
  - kubernetes.io/hostname
  - kubernetes.io/os
  - kubernetes.io/arch
  - node.kubernetes.io/instance-type
  - topology.kubernetes.io/zone
  - topology.kubernetes.io/region
  - node-role.kubernetes.io/control-plane
schedulerNames: [volcano]
poolNameLabels:
  - gitops-accel/pool
  - cloud.google.com/gke-nodepool
  - eks.amazonaws.com/nodegroup
  - karpenter.sh/nodepool
  - kubernetes.azure.com/agentpool
poolLabels: [kubernetes.io/os, kubernetes.io/arch, node.kubernetes.io/instance-type, node-role.kubernetes.io/*]
# GKE's "Run GPUs in GKE Standard node pools"; awsdocs/amazon-eks-user-guide, platform-versions.adoc;
# MicrosoftDocs/azure-aks-docs, faq.yml
toleratingPlatforms: [cloud.google.com/gke-nodepool, eks.amazonaws.com/*, kubernetes.azure.com/*]
# Read on a pod and nowhere else: by Multus, GKE's networking, its device injector and Cloud Storage driver, the kubelet
# and the node autoscalers.
podAnnotations:
  - k8s.v1.cni.cncf.io/networks
  - networking.gke.io/default-interface
  - networking.gke.io/interfaces
  - devices.gke.io/container.*
  - gke-gcsfuse/*
  - container.apparmor.security.beta.kubernetes.io/*
  - cluster-autoscaler.kubernetes.io/safe-to-evict
  - karpenter.sh/do-not-disrupt
# kubernetes/api, core/v1/annotation_key_constants.go. Each with the pod field that took its place.
retiredPodAnnotations:
  scheduler.alpha.kubernetes.io/tolerations: tolerations
