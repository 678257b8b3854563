charts:
  intel-device-plugins-operator: {settings: {plugins: {install: false}}}
pool: {devices: 1, driver: i915}
