charts: {gpu-operator-charts: {}}
pool: {devices: 1}
