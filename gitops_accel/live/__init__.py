"""A spec against a running cluster. Nothing else in the package uses the network."""
