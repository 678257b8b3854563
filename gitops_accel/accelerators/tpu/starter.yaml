name: tpu
pool: {model: tpu-v6e-slice, topology: 2x2}
comments:
  model: As the node label cloud.google.com/gke-tpu-accelerator has it.
  topology: One slice, in chips. A slice of several nodes is a pool of its own.
labels: []
