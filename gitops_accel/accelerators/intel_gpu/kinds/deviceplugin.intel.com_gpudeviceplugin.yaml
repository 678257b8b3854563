group: deviceplugin.intel.com
kind: GpuDevicePlugin
scope: Cluster
source: intel/helm-charts, chart intel-device-plugins-operator 0.36.0, crds/deviceplugin.intel.com_gpudeviceplugins.yaml
versions:
  v1:
    properties:
      spec:
        properties:
          allowIDs: string
          bypathMode: {type: string, enum: [none, single, all]}
          denyIDs: string
          enableMonitoring: boolean
          image: string
          initImage: string
          logLevel: {type: integer, minimum: 0}
          monitoringMode: {type: string, enum: [split, single]}
          nodeSelector: {additionalProperties: string}
          preferredAllocationPolicy: {type: string, enum: [balanced, packed, none]}
          sharedDevNum: {type: integer, minimum: 1}
          tolerations: {items: 'builtin:core.v1.Toleration'}
