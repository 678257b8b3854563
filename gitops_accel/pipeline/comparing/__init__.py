"""`diff`: what a change of cluster does to pools, workloads and installed software."""
