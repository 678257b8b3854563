charts: {hami: {}}
pool: {model: Tesla-T4, devices: 1}
