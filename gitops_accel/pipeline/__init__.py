"""The two flows, generate and validate, and the list of what takes part in them."""
