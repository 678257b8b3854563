charts:
  cert-manager: {settings: {install: true}}
