charts:
  node-feature-discovery: {settings: {install: true}}
