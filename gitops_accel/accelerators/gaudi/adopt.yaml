charts:
  habana-ai-operator: {settings: {mode: operator}}
pool: {devices: 1}
