charts:
  kueue: {settings: {install: true}}
