"""Software that several accelerators share."""
