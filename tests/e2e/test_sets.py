"""Test sets and judging at any N, and the strength of the default sets."""

import hashlib
from itertools import compress, product
from pathlib import Path

from harness import PROGRAMS, ROOT, answers_to, cases_in
from judging import LOW, NO_SHRINK, JudgeTest

SLOW = ROOT / "tests/slow"
DIALECTS = "hdu", "luogu"

# No set that has not seen them fails these, short of luck.
NEEDLES = {
    "WA_hdu_special_jumps.c": "wrong on three particular jumps, one building in millions",
    "WA_luogu_special_header.c": "wrong on one N A B of 2.7 million",
    "WA_luogu_many_marked_floors.py": "wrong where a hash of its own marks 83 floors, and chance marks 50",
}
NO_INPUT = {"MLE_hdu_hog.java": "reads nothing, so every file is the same to it"}
# A judge with one case a file cannot show these.
RIGHT_ON_ONE_CASE = {
    "WA_hdu_leftover_state.c": "needs a case before",
    "WA_hdu_queue_never_emptied.c": "needs hundreds of cases before",
    "WA_hdu_no_newline_after_miss.c": "needs an answer after",
    "PE_hdu_one_line.c": "needs an answer after",
    "WA_luogu_one_tiny_case.java": "wrong on one of the 614 tiny cases, and a set has at most 99 files",
}


class Sets(JudgeTest):
    def inputs(self, folder):
        return [path.read_text() for path in sorted((self.folder / folder).glob("*.in"))]

    def on_set(self, paths, folder, dialect, *words, code=1):
        return {Path(program["path"]).name: program
                for program in self.programs(*paths, "--tests", folder, "--dialect", dialect, *NO_SHRINK, *words, code=code)}


class Defaults(Sets):
    def check(self, dialect, count, digest, spared):
        """The core files keep their bytes, and the set is valid, right, and fails every wrong program that a fixed set can."""
        self.bench("suite", "--out", "core", "--dialect", dialect, "--files", 20)
        self.bench("suite", "--out", "set", "--dialect", dialect, "--max-n", 200)
        self.assertEqual(hashlib.sha256("".join(self.inputs("core")).encode()).hexdigest()[:16], digest)
        self.assertEqual(self.inputs("set")[:count], self.inputs("core"))
        inputs = self.inputs("set")
        cases = [str(case) for text in inputs for case in cases_in(text)]
        self.assertTrue(20 < len(inputs) <= 50 and len(set(cases)) == len(cases))
        answers = [path.read_text() for path in sorted((self.folder / "set").glob("*.out"))]
        self.assertEqual(answers, list(map(answers_to, inputs)))
        self.assertEqual(self.document("validate", "set", "--dialect", dialect)["untouched"], [])

        # Any one-case program fails a file of many cases, which would show nothing.
        paths = [path for path in sorted(PROGRAMS.rglob("[A-Z]*_*.*")) if path.name[:2] not in ("AC", "CE")
                 and path.name not in spared and (dialect == "luogu" or "_hdu_" in path.name)]
        # Each file that they fail costs these a whole limit, so their limits are low.
        greedy = [path for path in paths if path.name[:3] in ("TLE", "MLE", "OLE") or "answers_close" in path.name]
        programs = self.on_set([path for path in paths if path not in greedy] + [PROGRAMS / "AC_hdu_plain.c"], "set", dialect, *LOW)
        self.assertEqual([name for name in programs if programs[name]["verdict"] == "AC"], ["AC_hdu_plain.c"])
        programs = self.on_set(greedy, "set", dialect, *LOW, "--time-limit", 0.05, "--wall-limit", 0.05, "--memory-limit", 4, "--output-limit", 1)
        self.assertEqual([name for name in programs if programs[name]["verdict"] == "AC"], [])
        no_route = ["-1" in text for text in answers]
        for name, fails in ("TLE_hdu_sleeps.c", no_route), ("OLE_hdu_flood.c", no_route), ("MLE_hdu_hog.c", [True] * len(no_route)):
            self.assertNotIn("AC", list(compress(programs[name]["test_verdicts"], fails)), name)
            self.assertTrue(any(fails))

    def test_hdu(self):
        self.check("hdu", 18, "71ad4c296552eb96", {**NEEDLES, **NO_INPUT})

    def test_luogu(self):
        self.check("luogu", 20, "1f85a76651c3d418", {**NEEDLES, **NO_INPUT, **RIGHT_ON_ONE_CASE})


class AnySize(Sets):
    def test_sets_are_valid_and_right_and_reach_their_limit(self):
        for floors, dialect in *product((1, 2, 4, 7, 31), DIALECTS), (199, "luogu"), (201, "hdu"):
            self.bench("suite", "--out", "set", "--force", "--dialect", dialect, "--max-n", floors)
            self.assertEqual(max(case[0] for text in self.inputs("set") for case in cases_in(text)), floors)
            self.bench("validate", "set", "--dialect", dialect, "--max-n", floors)
            answers = "".join(path.read_text() for path in sorted((self.folder / "set").glob("*.out")))
            self.assertEqual(answers, "".join(map(answers_to, self.inputs("set"))))
            self.assertIn(str(floors - 1), answers.split())

    def test_a_million_floors_make_files_that_judges_take(self):
        self.bench("suite", "--out", "set", "--max-n", "1e6")
        sizes = [path.stat().st_size for path in (self.folder / "set").iterdir()]
        self.assertTrue(max(sizes) < 10e6 and sum(sizes) < 60e6, sizes)
        self.assertIn("999999\n", [path.read_text() for path in (self.folder / "set").glob("*.out")])

    def test_the_judge_goes_up_to_the_limit_and_says_so_in_its_rerun(self):
        right, narrow = self.programs(SLOW / "AC_bfs.c", SLOW / "WA_unsigned_16_bits.c", "--max-n", "1e5", "--dialect", "hdu",
                                      "--cases", 1, *NO_SHRINK, code=1)
        self.assertEqual([right["verdict"], narrow["verdict"]], ["AC", "WA"])
        self.assertGreater(cases_in(narrow["counterexample"])[0][0], 1 << 16)
        self.assertIn("--max-n 1e5", narrow["rerun"])
        self.assertNotIn("need not take", self.bench(*narrow["rerun"].split()[1:], *NO_SHRINK, code=1).stdout)

    def test_a_tall_file_fails_quadratic_time_and_memory(self):
        """tests/unit/strength_test.c counts the steps of other slow solutions."""
        self.write("tall.in", "100000 1 100000\n" + "1 " * 99999 + "1\n")
        for name, *limits in ("AC_heap.py",), ("MLE_matrix.cpp", "--memory-limit", 16), ("TLE_sweeps_n_times.c", "--time-limit", 0.1):
            program = self.on_set([SLOW / name], "tall.in", "luogu", *LOW, *limits, code=(0, 1))[name]
            self.assertEqual(program["verdict"], name.split("_")[0])

    def test_the_judge_stays_within_a_low_limit(self):
        self.write("common.h", (PROGRAMS / "common.h").read_text())
        self.write("low.c", '#include "common.h"\n'
                   'int main(void) { while (read_case()) printf("%d\\n", n > 12 ? -7 : bfs()); }')
        self.bench("judge", "low.c", "--max-n", 12, "--time", 0.1)
        self.bench("judge", "low.c", "--max-n", 13, "--time", 0.1, *NO_SHRINK, code=1)
