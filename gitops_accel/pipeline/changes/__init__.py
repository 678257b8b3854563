"""The hook: `validate` on changed files, with those that they need or affect."""
