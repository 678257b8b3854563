import sys

from gitops_accel.cli.main import main

sys.exit(main())
