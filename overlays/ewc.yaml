# The European Weather Cloud's Kubernetes Service.
# Driver and disk: EWC's guide to GPU workloads. Flavour names: ewcloud/ewccli c9fdca73bea2, ewccli/configuration.py.
# Sizes: CloudFerro's article on VMs with NVIDIA virtual GPUs. A size that it does not give is left unknown.
accelerators:
  nvidia:
    # The Ubuntu GPU image has the vGPU guest driver.
    driver: preinstalled
    # ewcloud/ewccli 0acd26aae0ab, ewccli/configuration.py: the Ubuntu GPU images by OpenStack's names and by its own,
    # then the images for CPU nodes, whose names may end in a date.
    nodeImages:
      Ubuntu 22.04 NVIDIA_AI: {driver: true}
      Ubuntu 24.04 NV_GRID_Open: {driver: true}
      Ubuntu-22.04-GPU: {driver: true}
      Ubuntu-24.04-GPU: {driver: true}
      Ubuntu-22.04: {driver: false}
      Ubuntu-24.04: {driver: false}
      Ubuntu-22.04-20*: {driver: false}
      Ubuntu-24.04-20*: {driver: false}
    # The guide says 60 GB. Read as decimal, so that both 60G and 60Gi pass.
    minimumDisk: 60G
    # Each has one share of an RTX A6000. There is no model, as a guest's product label is unconfirmed.
    instanceTypes:
      vm.a6000.1: {devices: 1, vgpu: true, smallDisk: true}
      vm.a6000.2: {devices: 1, vgpu: true, cpu: 4, memory: 28Gi}
      vm.a6000.4: {devices: 1, vgpu: true}
      vm.a6000.8: {devices: 1, vgpu: true, memory: 112Gi}
