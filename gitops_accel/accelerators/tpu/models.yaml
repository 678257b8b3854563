# By the value of cloud.google.com/gke-tpu-accelerator. Sources are in facts.yaml.
# `single` lists the topologies of one node, and `multi` those of several. `cubes` allows every AxBxC in multiples of 4.
chipsPerHost: 4
models:
  tpu-v3-device: {dimensions: 2, single: [2x2], multi: []}
  tpu-v3-slice: {dimensions: 2, single: [], multi: [4x4, 4x8, 8x8, 8x16, 16x16, 16x32, 32x32]}
  tpu-v4-podslice: &torus {dimensions: 3, single: [2x2x1], multi: [2x2x2, 2x2x4, 2x4x4, 4x4x4], cubes: anyOrder}
  tpu-v5-lite-podslice: &flat {dimensions: 2, single: [1x1, 2x2, 2x4], multi: [2x4, 4x4, 4x8, 8x8, 8x16, 16x16]}
  tpu-v5p-slice: &ordered {<<: *torus, cubes: ascending}
  tpu-v6e-slice: *flat
  tpu7x: *ordered
# Seen only in third-party code: never flagged, and not checked.
unchecked: [tpu-v4-lite-device, tpu-v5-lite-device]
# A part of a wrong value, and the model that it means. The first match counts.
meant:
  v5e: tpu-v5-lite-podslice
  v5lite: tpu-v5-lite-podslice
  v5-lite: tpu-v5-lite-podslice
  ct5lp: tpu-v5-lite-podslice
  v5p: tpu-v5p-slice
  ct5p: tpu-v5p-slice
  6e: tpu-v6e-slice
  trillium: tpu-v6e-slice
  7x: tpu7x
  v4: tpu-v4-podslice
  ct4p: tpu-v4-podslice
