"""Faults that no fixed family exposes, test sets, and their subtasks."""

import json
import resource
from collections import deque
from pathlib import Path

from harness import PROGRAMS, cases_in, limited
from judging import LOW, NO_SHRINK, JudgeTest


class Search(JudgeTest):
    def test_the_search_breaks_what_families_do_not(self):
        programs = self.document("judge", *PROGRAMS.glob("searched/*.c"), "--cases", "1e6", *NO_SHRINK, code=1)["programs"]
        self.assertEqual(len(programs), 5)
        for program in programs:
            self.assertEqual([program["verdict"], program["dialect"]], Path(program["path"]).name.split("_")[:2])

    def test_a_pass_reports_the_slowest_input(self):
        program, = self.document("judge", PROGRAMS / "AC_hdu_plain.c", "--max-n", 20, "--time", 0.1)["programs"]
        self.assertGreater(program["searched_cases"], 0)
        self.assertEqual(len(cases_in(program["slowest"]["input"])), 1)

    def test_the_widest_frontier_has_a_goal_that_most_small_queues_lose(self):
        (floors, start, goal, jumps), = cases_in(self.bench("gen", "--extreme", "frontier").stdout)

        def answer_with(room):
            presses, waiting = {start: 0}, deque([start], room)
            while waiting:
                here = waiting.popleft()
                for landing in here + jumps[here - 1], here - jumps[here - 1]:
                    if 1 <= landing <= floors and landing not in presses:
                        presses[landing] = presses[here] + 1
                        waiting.append(landing)
            return presses.get(goal)

        self.assertGreater(sum(answer_with(room) != answer_with(floors) for room in range(8, 88)), 40)


class Suite(JudgeTest):
    def contents(self, folder):
        return {str(path.relative_to(self.folder / folder)): path.read_text()
                for path in (self.folder / folder).rglob("*.*")}

    def test_programs_get_breaking_files_in_a_small_set(self):
        paths = [PROGRAMS / "searched/WA_hdu_special_jumps.c", PROGRAMS / "WA_hdu_same_floor.c"]
        result = self.document("suite", "--out", "set", "--files", 3, "--time", 1000, *paths)
        self.assertEqual(len(result["files"]), 3)
        self.assertEqual({path for file in result["files"] for path in file["fails"]}, set(map(str, paths)))
        self.assertIn("raise --files", self.bench("suite", "--out", "one", "--files", 1, *LOW, paths[1], code=1).stdout)

    def test_nothing_is_overwritten_unasked(self):
        self.write("set/05.in", "mine")
        self.write("set/notes.in", "mine")
        self.refuses("--force", "suite", "--out", "set")
        self.assertEqual(self.contents("set"), {"05.in": "mine", "notes.in": "mine"})
        self.bench("suite", "--out", "set", "--force", *LOW, "--files", 2, "--layout", "icpc")
        self.assertEqual({name for name in self.contents("set") if name.endswith((".in", ".ans"))},
                         {"notes.in", "data/sample/01.in", "data/sample/01.ans", "data/secret/02.in", "data/secret/02.ans"})

    def test_a_failed_write_keeps_the_old_set(self):
        self.write("set/01.in", "old")
        self.refuses("cannot write", "suite", "--out", "set", "--force", *LOW, preexec_fn=limited(resource.RLIMIT_FSIZE, 2000))
        self.assertEqual(self.contents("set"), {"01.in": "old"})

    def test_an_interrupt_writes_no_set(self):
        process = self.start("suite", "--out", "set", *LOW, "--time", 100, PROGRAMS / "AC_hdu_plain.c")
        self.interrupt(process, once=lambda: len(self.processes()) > 1)
        self.assertEqual(self.contents("set"), {})


class Subtasks(JudgeTest):
    def program(self, name, answer="bfs()", seconds=0):
        """On the longest route of 30 floors it takes that much CPU time, on any machine."""
        return self.write(name, (PROGRAMS / "common.h").read_text() + "#include <time.h>\nint main(void) { read_case();"
                          f"int presses = {answer}; while (presses == 29 && a == 1 && k[1] == 1 && clock() < {seconds} * CLOCKS_PER_SEC);"
                          'printf("%d\\n", presses); }')

    def suite(self, *words):
        return self.document("suite", "--out", "set", "--dialect", "luogu", "--wall-limit", 30, "--time", 0.01, *words)

    def test_programs_earn_the_subtasks_that_they_pass(self):
        paths = [self.program("right.c"), self.program("slow.c", seconds=100), self.program("small.c", "n > 10 ? -2 : bfs()"),
                 PROGRAMS / "WA_luogu_zero_jump.c", PROGRAMS / "CE_unknown_error.c"]
        result = self.suite("--subtasks", "10:20,20:30,30:50", "--files", 8, "--time-limit", 0.1, *paths)
        self.assertEqual([program["score"] for program in result["programs"]], [100, 50, 20, 0, 0])
        groups = [file["subtask"] for file in result["files"]]
        self.assertEqual(groups, [1 + (n > 10) + (n > 20) for n in (cases_in(path.read_text())[0][0] for path in sorted(self.folder.glob("set/*.in")))])
        self.assertEqual((groups, set(groups)), (sorted(groups), {1, 2, 3}))
        self.assertEqual([result["proposal"][key] for key in ("fastest_failing", "seconds")], ["slow.c", 0.1])

    def test_no_limit_separates_programs_of_nearly_one_speed(self):
        result = self.suite("--max-n", 30, "--time-limit", 0.1, self.program("near.c", seconds=0.06), self.program("over.c", seconds=0.15))
        self.assertRegex(self.bench("merge", self.write("a.json", json.dumps(result))).stdout,
                         "No time limit separates.*near.c takes.*over.c needs")

    def test_bad_values_are_refused(self):
        for message, *words in (("as in", "--subtasks", "10"), ("above the one before", "--subtasks", "10:5,10:5"),
                                ("subtasks", "--subtasks", "2e6:5"), ("subtasks", "--subtasks", "10:"),
                                ("last subtask", "--subtasks", "10:5", "--max-n", 20), ("max-n", "--max-n", 0),
                                ("need more than", "--subtasks", "5:1,9:1", "--files", 2)):
            self.refuses(message, "suite", "--out", "set", *words)
