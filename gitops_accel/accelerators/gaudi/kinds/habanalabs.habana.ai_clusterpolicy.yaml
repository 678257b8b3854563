group: habanalabs.habana.ai
kind: ClusterPolicy
scope: Cluster
source: redhat-openshift-ecosystem/certified-operators 3b7b563a8, operators/habana-ai-operator/1.24.0-1007/manifests
versions:
  v1:
    properties:
      spec:
        required: [bmc_monitoring, driver, metric_exporter]
        properties:
          accelerator_allocation_mode: {type: string, enum: [device-plugin, dra]}
          bmc_monitoring: runner
          device_plugin: runner
          dra_resource_driver: runner
          driver:
            required: [driver_runner]
            properties:
              driver_loader:
                properties: {external_ports: boolean, firmware_flush: boolean, hugepage: integer,
                  images: {additionalProperties: image}, mlnx_ofed_repo_path: string, mlnx_ofed_version: string,
                  repo_path: string, repo_server: string, resources: resources}
              driver_runner: runner
              enabled: boolean
          feature_discovery: {required: [runner], properties: {nfd_plugin: boolean, runner: runner}}
          image_registry: string
          metric_exporter:
            required: [runner]
            properties: {interval: integer, port: {type: integer, minimum: 1024, maximum: 65536}, runner: runner}
          node_selector: {additionalProperties: string}
          proxy: {properties: {config_map_name: string}}
          runtime:
            required: [configuration, runner]
            properties:
              configuration:
                required: [container_engine]
                properties:
                  container_engine: {type: string, enum: [crio, containerd, docker]}
                  container_runtime_configuration_path: string
                  engine_container_runtime_configuration: string
                  habana_container_runtime_configuration: string
              enabled: boolean
              runner: runner
definitions:
  image: {required: [repository, tag], properties: {repository: string, tag: string}}
  runner: {required: [image], properties: {image: image, resources: resources}}
  resources: 'builtin:core.v1.ResourceRequirements'
