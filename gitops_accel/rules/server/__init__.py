"""The API server's own validation, which no schema holds, as tables of field rules."""
