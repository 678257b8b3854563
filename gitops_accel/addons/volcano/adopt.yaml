charts:
  volcano: {settings: {install: true}}
