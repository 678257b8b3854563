"""Rules that belong to no vendor."""
