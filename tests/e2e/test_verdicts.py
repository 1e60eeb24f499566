from pathlib import Path

from harness import PROGRAMS, answers_to, cases_in
from judging import LOW, NO_SHRINK, WHOLE_SHRINK, JudgeTest, needs


class Verdicts(JudgeTest):
    """Each program gets the verdict and the dialect in its name."""

    def check(self, patterns, *words, code=1, env=None):
        paths = [path for pattern in patterns.split() for path in sorted(PROGRAMS.glob(pattern))]
        programs = self.programs(*paths, *words, code=code, env=env)
        self.assertEqual([program["path"] for program in programs], [str(path) for path in paths])
        for program in programs:
            name = Path(program["path"]).name
            self.assertEqual([program["verdict"], program["dialect"]], name.split("_")[:2], (name, program.get("cause")))
            if program["verdict"] == "AC":
                self.assertGreater(program["cases"], 38)  # so many have N <= 2
                self.assertEqual(program["files"], ["lift.in", "lift.out"] * ("files" in name))
            elif program["verdict"] == "CE":
                self.assertRegex(program["messages"], "[Ee]rror")
            else:
                self.assertEqual(program["expected"], answers_to(program["counterexample"]))
        return {Path(program["path"]).stem: program for program in programs}

    def test_right_programs(self):
        self.check("AC_*.c AC_*.cpp", "--max-n", 2, "--cases", 1, code=0)
        self.check("AC_*files.c AC_*.py", "--max-n", 2, "--time", 0.1, code=0)

    def test_wrong_answers_shrink_to_the_least_input(self):
        for name, program in self.check("WA_*.c WA_*.py", *LOW, *WHOLE_SHRINK, "--cases", 20000).items():
            floors = [case[0] for case in cases_in(program["counterexample"])]
            self.assertEqual(len(floors), 2 if "leftover" in name or "newline" in name else 1, name)
            self.assertIn(max(floors), (5,) if "depth_first" in name else (1, 2, 3, 4), name)

    def test_other_faults(self):
        self.check("CE_* PE_* RE_* MLE_hdu_hog.c OLE_*", *LOW, *NO_SHRINK, "--cases", 1, "--memory-limit", 16, "--output-limit", 1)

    def test_limits_and_undefined_behaviour(self):
        env = self.build_virtual_clock()
        options = *NO_SHRINK, "--cases", 1, "--threads", 1, "--memory-limit", 8
        self.check("MLE_*.cpp UB_*", *options, env=env)
        programs = self.check("TLE_*", *options, "--time-limit", 0.1, env=env)
        self.assertEqual(programs["TLE_luogu_no_visited_set"]["explanation_id"], "no-visited-set")
        self.assertIsNone(programs["TLE_hdu_sleeps"]["explanation_id"])

    @needs("javac")
    def test_java(self):
        self.check("AC_*.java", "--max-n", 2, "--cases", 1, code=0)
        self.check("MLE_*.java", *LOW, *NO_SHRINK, "--dialect", "hdu", "--memory-limit", 8)

    @needs("javac")
    def test_the_least_budget_still_reaches_every_tiny_case(self):
        program, = self.check("WA_*.java", *LOW, *NO_SHRINK, "--dialect", "luogu", "--time", 0.01).values()
        self.assertEqual(program["counterexample"], "3 3 1\n2 3 1\n")
