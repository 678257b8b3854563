"""`init`: a first spec, and the files beside it."""
