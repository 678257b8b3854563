# Azure Kubernetes Service, with its default GPU node image.
distribution: aks
managedControlPlane: true
# MicrosoftDocs/azure-aks-docs fb060abe6, articles/aks/faq.yml. It does not cover sku=gpu, the taint in AKS's guides.
extendedResourceToleration: true
# NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/microsoft-aks.rst: the image has the driver and the toolkit.
accelerators:
  nvidia: {driver: preinstalled}
variants:
  - when: {accelerators.nvidia.mode: [null, operator], accelerators.nvidia.driver: [preinstalled]}
    then:
      accelerators:
        nvidia:
          values:
            toolkit: {enabled: false}
            operator: {runtimeClass: nvidia-container-runtime}
