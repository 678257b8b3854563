charts: {ipu-operator: {}}
pool: {controller: {host: vipu.example.com, label: vipu-ctrl=example}}
