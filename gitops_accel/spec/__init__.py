"""A spec and its overlays, turned into typed values."""
