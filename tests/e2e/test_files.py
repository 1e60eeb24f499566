"""No command loses a user's file, or passes over one in silence."""

import csv
import fcntl
import io
import json
import os
import re
import signal
from pathlib import Path
from xml.etree import ElementTree

from harness import PROGRAMS, SAMPLE, BenchTest

PLAIN = PROGRAMS / "AC_hdu_plain.c"


class ReportFiles(BenchTest):
    def test_a_report_replaces_nothing_but_an_empty_file_or_its_own_kind(self):
        self.write("input2.txt", SAMPLE)
        for option, other in ("--junit", "--html"), ("--html", "--junit"):
            for name, text in ("input1.txt", SAMPLE), ("sol1", "\x7fELF"), ("A.CPP", "int main;"), \
                              ("b.html", "<!DOCTYPE html>mine"), ("b.xml", "<?xml version='1.0'?><testsuites/>"):
                self.refuses(f"would replace {name}", "validate", option, self.write(name, text), "input2.txt")
                self.assertEqual(self.read(name), text)
            for _ in "empty", "an earlier report":
                self.bench("validate", option, self.write("report", "") if _ == "empty" else "report", "input2.txt")
            self.refuses("would replace report", "validate", other, "report", "input2.txt")
        self.refuses("would replace", "validate", "--html", "new", "--junit", "./new", "input2.txt")
        self.refuses("needs a file name", "validate", "--junit", "--dialect", "input2.txt")

    def test_a_run_in_trouble_leaves_no_earlier_pass(self):
        reports = ("--junit", "a.xml", "--html", "a.html")
        for trouble in ("--plugin", self.write("broken.c", "oops")), ("--mistyped",), ("--n", 0):
            self.bench("--cases", 9, "--solver", "auto", *reports)
            self.bench(*trouble, *reports, code=2)
            self.assertEqual(ElementTree.parse(self.folder / "a.xml").getroot().get("errors"), "1")
            self.assertNotIn("PASS", self.read("a.html"))

    def test_a_report_on_standard_output_keeps_the_log(self):
        with open(self.folder / self.write("ci.log", "earlier lines\n"), "a") as log:
            self.bench("validate", "--junit", "/dev/stdout", self.write("a.in", SAMPLE), stdout=log)
        self.assertRegex(self.read("ci.log"), r"(?s)^earlier lines\n.*PASS.*</testsuites>\n$")

    def test_a_dash_is_standard_output(self):
        self.assertEqual(ElementTree.fromstring(self.bench("fuzz", "--cases", 9, "--junit", "-").stdout).tag, "testsuites")
        self.assertEqual(list(self.folder.iterdir()), [])
        self.refuses("both write to standard output", "--junit", "-", "--format", "json")

    def test_an_interrupted_sweep_keeps_its_finished_sizes(self):
        self.write("stall.c", """#include <lift.h>
            #include <stdio.h>
            #include <unistd.h>
            static size_t bytes(uint32_t n) { return lift_solver_find("queue")->scratch_bytes(n); }
            static void solve(const lift_case *c, size_t n, int32_t *answers, void *scratch) {
                if (c->floors == 50 && fopen("stalled", "w")) pause();
                lift_solver_find("queue")->solve(c, n, answers, scratch);
            }
            const lift_solver lift_plugin = {LIFT_ABI, "stall", "", 0, bytes, solve};""")
        process = self.start("--n", "20,50", "--cases", 90, "--plugin", "stall.c", "--timeout", 100, "--format", "json")
        self.wait_until((self.folder / "stalled").exists)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate(timeout=20)[0])
        self.assertEqual((process.returncode, result["partial"]), (130, True))
        self.assertEqual({row["n"] for row in result["benchmarks"]}, {20})


class SuiteFiles(BenchTest):
    def names(self, folder):
        return sorted(path.name for path in (self.folder / folder).iterdir())

    def test_tests_behind_a_link_or_in_capitals_need_force(self):
        self.write("mine/secret/02.in", "mine")
        self.write("pkg/problem.yaml", "")
        os.symlink("../mine", self.folder / "pkg/data")
        self.refuses("--force", "suite", "--layout", "icpc", "--out", "pkg")
        self.assertEqual(self.read("mine/secret/02.in"), "mine")
        self.write("dos/01.IN", "mine")
        self.refuses("--force", "suite", "--out", "dos")

    def test_force_leaves_no_old_answers_and_nothing_outside_changes(self):
        for name in "01.ans", "02.OUT", "07.ans":
            self.write(f"set/{name}", "old")
        os.symlink(self.folder / self.write("precious", "mine"), self.folder / "set/01.in")
        self.bench("suite", "--out", "set", "--force", "--files", 2)
        self.assertEqual(self.names("set"), ["01.in", "01.out", "02.in", "02.out"])
        self.assertEqual(self.read("precious"), "mine")

    def test_runs_into_one_folder_take_turns(self):
        (self.folder / "set").mkdir()
        lock = os.open(self.folder / "set", os.O_RDONLY)
        fcntl.flock(lock, fcntl.LOCK_EX)
        second = self.start("suite", "--out", "set")
        self.wait_until(lambda: second.poll() is not None or re.search(f"-> FLOCK.* {second.pid} ", Path("/proc/locks").read_text()))
        self.write("set/01.in", "the first run's")
        os.close(lock)
        self.assertEqual((second.wait(timeout=100), self.names("set")), (2, ["01.in"]))


class NothingIsSkipped(BenchTest):
    def test_linked_folders_count_and_circles_end(self):
        self.write("set/1.in", SAMPLE)
        self.write("more/2.in", "1 1 1\n9\n")
        self.write("more/wrong.py", "print(7)")
        os.symlink("../more", self.folder / "set/more")
        os.symlink("../set", self.folder / "more/back")
        self.assertEqual([file["path"] for file in self.document("validate", "set", code=1)["files"]],
                         ["set/1.in", "set/more/2.in"])
        self.assertEqual(self.document("judge", "set", code=1)["programs"][0]["path"], "set/more/wrong.py")

    def test_answers_are_found_in_any_capitals(self):
        self.write("set/LIFT1.IN", SAMPLE)
        self.write("set/LIFT1.Out", "4\n")
        self.assertIn("LIFT1.Out:1:1", self.bench("validate", "set", code=1).stdout)

    def test_a_submission_that_was_not_judged_is_a_row(self):
        self.write("subs/alice/a.c", PLAIN.read_text())
        self.write("subs/alice/common.h", (PLAIN.parent / "common.h").read_text())
        for name in "alice/notes.txt", "alice/Debug/a.pdb", "failures/1.in", "judy/main.hs", "kim/photo.png", "lee.zip":
            self.write(f"subs/{name}", "text")
        for paths, unjudged in (["subs"], ["subs/judy/main.hs", "subs/kim", "subs/lee.zip"]), \
                               (["subs/alice", "subs/kim"], ["subs/kim"]):
            rows = csv.DictReader(io.StringIO(self.bench("judge", *paths, "--cases", 20, "--format", "csv", code=2).stdout))
            self.assertEqual({row["path"]: row["verdict"] for row in rows if row["path"]},
                             {"subs/alice/a.c": "AC", **dict.fromkeys(unjudged, "not judged")})

    def test_words_of_a_command_stay_as_typed(self):
        self.write("solve", "a file that happens to have this name")
        self.write("run.sh", '[ "$1" = solve ] && echo 3')
        self.bench("judge", "--command", "sh run.sh solve", "--dialect", "luogu", "--tests", self.write("a.in", SAMPLE))
