"""The cluster model of a run, from a spec or from a node list."""
