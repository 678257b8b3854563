"""`generate`: a spec into a tree of files."""
