"""CEL as the API server runs it. Import these modules only when an expression must run."""
