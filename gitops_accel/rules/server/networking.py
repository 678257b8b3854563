from gitops_accel.rules.server.table import Rule

KINDS: dict[str, Rule] = {}
