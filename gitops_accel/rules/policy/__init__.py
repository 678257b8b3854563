"""A team's own rules, from the `policy` key of the config. Imported only where the config has that key."""
