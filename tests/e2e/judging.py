"""What the tests of `judge` and `suite` share."""

import os
import shutil
import unittest

from harness import ROOT, BenchTest

# Budgets that cannot bind, so that no result rests on the machine's speed.
WHOLE_SHRINK, NO_SHRINK = ("--shrink-time", 1000), ("--shrink-time", 0)

# With so few floors, the hardest cases are found at once, and no program is timed or explained.
LOW = "--max-n", 7


def needs(tool):
    """In CI, a missing tool is a failure."""
    return unittest.skipUnless(shutil.which(tool) or "CI" in os.environ, f"{tool} is not installed")


class JudgeTest(BenchTest):
    def setUp(self):
        super().setUp()
        # The system's Python starts sooner than one behind a version manager's script.
        self.environment.setdefault("PYTHON", shutil.which("python3", path=os.defpath) or "python3")

    def build_virtual_clock(self):
        """The environment for `--threads 1` in which C and C++ programs run in virtual time. See tests/virtual_clock/."""
        sources, preload, runtime = ROOT / "tests/virtual_clock", self.folder / "preload.so", self.folder / "runtime.o"
        self.run_program("cc", "-D_GNU_SOURCE", "-I", ROOT, "-shared", "-fPIC", "-o", preload, sources / "preload.c")
        self.run_program("cc", "-D_GNU_SOURCE", "-I", ROOT, "-O2", "-c", "-o", runtime, sources / "runtime.c")
        return {"LD_PRELOAD": str(preload), "ASAN_OPTIONS": "verify_asan_link_order=0",
                "CC": f"cc -fsanitize-coverage=trace-pc {runtime}", "CXX": f"c++ -fsanitize-coverage=trace-pc {runtime}"}

    def programs(self, *words, **options):
        return self.document("judge", *words, **options)["programs"]

    def judge(self, *words, **options):
        program, = self.programs(*words, **options)
        return program
