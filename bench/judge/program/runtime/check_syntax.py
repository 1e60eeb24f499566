"""Fails, with the place and no traceback, if the script does not compile."""

import sys

sys.tracebacklimit = 0
with open(sys.argv[1], "rb") as source:
    compile(source.read(), sys.argv[1], "exec")
