from gitops_accel.rules.server.table import fields

VOLUMES = fields()
