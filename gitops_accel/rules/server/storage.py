from gitops_accel.rules.server.table import Rule, fields

CLAIM_SPEC = fields()
KINDS: dict[str, Rule] = {}
