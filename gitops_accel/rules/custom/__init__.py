"""Custom resources: checked against their CRD, or else against a compact schema of our own."""
