import os

os.environ["GITOPS_ACCEL_DEBUG"] = "1"
