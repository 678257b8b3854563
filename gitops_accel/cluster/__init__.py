"""The cluster model: pools, quantities and selectors. No I/O and no vendor names."""
