from gitops_accel.rules.server.table import Rule, fields

POD_SPEC = fields()
POD_TEMPLATE = fields()
KINDS: dict[str, Rule] = {}
