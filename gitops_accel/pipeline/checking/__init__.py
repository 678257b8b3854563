"""`validate`: files into a verdict, and what the config, suppressions and fixes make of it."""
