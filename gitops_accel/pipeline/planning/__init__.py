"""`plan`: where workloads fit, and capacity against demand."""
