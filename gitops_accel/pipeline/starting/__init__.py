"""`init` and `import`: a first spec, and the files beside it."""
