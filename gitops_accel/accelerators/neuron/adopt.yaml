charts: {neuron-helm-chart: {}}
pool: {instanceType: inf2.xlarge}
