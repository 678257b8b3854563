# Amazon EKS, with the EKS-optimized AMIs for accelerated instances. Not Auto Mode.
distribution: eks
managedControlPlane: true
# awsdocs/amazon-eks-user-guide 4d52b4d0, latest/ug/clusters/platform-versions.adoc
extendedResourceToleration: true
# NVIDIA/cloud-native-docs 52dcb7b8d956: the AMIs have the driver and the runtime, but no device plugin
# (gpu-operator/amazon-eks.rst), and the operator must then install neither (gpu-operator/getting-started.rst).
accelerators:
  nvidia: {driver: preinstalled}
variants:
  - when: {accelerators.nvidia.mode: [null, operator], accelerators.nvidia.driver: [preinstalled]}
    then:
      accelerators:
        nvidia:
          values:
            toolkit: {enabled: false}
