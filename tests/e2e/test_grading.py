import csv
import io
import json
import shutil

from harness import PROGRAMS, ROOT, SAMPLE
from judging import LOW, NO_SHRINK, JudgeTest
from test_reports import Page

COMMON = (PROGRAMS / "common.h").read_text()
DIJKSTRA = """static int solve(void) {
    int done[ROOM] = {0};
    dist[a] = 0;
    for (int round = 0; round < n; round++) {
        int best = 0;
        for (int i = 1; i <= n; i++)
            if (!done[i] && (!best || dist[i] < dist[best])) best = i;
        done[best] = 1;
        for (int way = 0; way < 2; way++)
            if (inside(move(best, way)) && dist[best] + 1 < dist[move(best, way)]) dist[move(best, way)] = dist[best] + 1;
    }
    return answer();
}
"""
BOUNDED = "search(b, (int[ROOM]){0}, ROOM)"


def program(answer, before=""):
    return f'{COMMON}{before}int main(void) {{ while (read_case()) printf("%d\\n", {answer}); }}\n'


class Grading(JudgeTest):
    def sheet(self, *words, code=0):
        printed = self.bench("judge", *words, "--format", "csv", code=code).stdout
        return {row["student"]: row for row in csv.DictReader(io.StringIO(printed))}

    def write_tests(self):
        self.write("set/1.in", SAMPLE + "0\n")
        self.write("set/2.in", "3 3 1\n0 1 1\n0\n")
        self.write("set/10.in", "2 1 2\n1 1\n0\n")
        return "set"

    def stored_class(self, *sentences):
        """A result of release 1.1 in which program i fails with sentences[i], an id and its text."""
        result = json.loads((ROOT / "tests/stored/judge-1.json").read_text())
        failed = next(row for row in result["programs"] if row["verdict"] == "WA")
        result["programs"] = [{**failed, "path": f"class/s{i}.c", "explanation_id": kind, "explanation": text}
                              for i, (kind, text) in enumerate(sentences)]
        return self.write("a.json", json.dumps(result))

    def test_right_programs_get_a_rank_their_memory_and_their_growth(self):
        hog = "static volatile char hog[24 << 20];\n"
        self.write("class/bfs.c", program("bfs()"))
        self.write("class/dijkstra.c", program("solve()", DIJKSTRA))
        self.run_program("cc", "-O2", "-o", "class/built", self.write("class/floyd.c", program("floyd(0)")))
        self.write("class/hog.c", program("(memset((char *)hog, n, sizeof hog), bfs())", hog))
        self.write("class/wrong.c", program("n == 5 ? 4 : bfs()"))
        shutil.copy(PROGRAMS / "AC_hdu_two_lines.py", self.folder / "class/script.py")
        rows = self.sheet("class", "--tests", self.write_tests(), "--max-n", 96, *NO_SHRINK, code=1)
        self.assertEqual([rows[name]["growth"] for name in ("bfs", "dijkstra", "floyd", "script")], ["N", "N^2", "N^3", "N"])
        ranks = sorted(int(row["rank"]) for name, row in rows.items() if name != "wrong")
        self.assertTrue(all(rank in (place + 1, *ranks[:place]) for place, rank in enumerate(ranks)), ranks)
        self.assertGreater(int(rows["hog"]["memory"]), 24 << 20)
        self.assertEqual([rows["wrong"][key] for key in ("rank", "time", "memory", "growth")], [""] * 4)

    def test_a_loop_inside_a_scripts_call_is_not_taken_for_one_step(self):
        for name, key in ("counted", "lambda floor: d[floor]"), ("hidden", "d.__getitem__"):
            self.write(f"class/{name}.py", "n, a, b = map(int, input().split())\nk = [0, *map(int, input().split())]\n"
                       "d, left = [999] * (n + 1), set(range(1, n + 1))\nd[a] = 0\nwhile left:\n"
                       f"    left.remove(u := min(left, key={key}))\n    for v in u + k[u], u - k[u]:\n"
                       "        if 1 <= v <= n: d[v] = min(d[v], d[u] + 1)\nprint(d[b] if d[b] < 999 else -1)\n")
        rows = self.sheet("class", "--dialect", "luogu", "--tests", self.write("a.in", SAMPLE))
        self.assertEqual(rows["counted"]["growth"], "N^2")
        self.assertNotEqual(rows["hidden"]["growth"], "N")  # which is what its steps alone would say

    def test_a_program_that_passes_weak_tests_keeps_its_verdict_but_gets_no_rank(self):
        row = self.sheet(self.write("three.py", "print(3)"), "--tests", self.write("a.in", SAMPLE))["three"]
        self.assertEqual((row["verdict"], row["score"], row["rank"]), ("AC", "1", ""))
        self.assertIn("WA on one of the hard cases", row["notes"])

    def test_an_empty_folder_and_a_broken_link_are_rows_beside_the_others(self):
        (self.folder / "subs/di").mkdir(parents=True)
        (self.folder / "subs/ed").symlink_to("nowhere")
        (self.folder / "subs/flo.c").symlink_to("nowhere")
        self.write("subs/al.py", "print(")
        result = self.document("judge", "subs", code=2)
        self.assertEqual([row["path"] for row in result["programs"] + result["not_judged"]], ["subs/al.py", "subs/di", "subs/ed", "subs/flo.c"])

    def test_every_test_is_run_and_scored(self):
        self.write("class/bounded.c", program(BOUNDED))
        self.write("class/broken.c", "no program")
        self.write("class/overflows.c", program("(big += n, bfs())", "static volatile int big = 2147483647;\n"))
        self.write("class/right.c", program("bfs()"))
        result = self.document("judge", "class", *LOW, *NO_SHRINK, "--tests", self.write_tests(), "--html", "a.html", code=1)
        self.assertEqual(result["tests"], ["set/1.in", "set/2.in", "set/10.in"])
        self.assertEqual([(row["verdict"], row["score"], row["out_of"], " ".join(row["test_verdicts"])) for row in result["programs"]],
                         [("WA", 2, 3, "AC WA AC"), ("CE", 0, 3, "CE CE CE"), ("UB", 3, 3, "AC AC AC"), ("AC", 3, 3, "AC AC AC")])
        self.assertRegex(Page(self.read("a.html")).text, "(?s)studentscore1210\nbounded2 of 3ACWAAC\n.*programs that fail121")
        self.assertRegex(self.bench("merge", self.write("a.json", json.dumps(result)), code=1).stdout, "bounded +2 of 3 +AC +WA +AC")
        result["programs"][0]["score"] = 3
        self.refuses("'score'", "merge", self.write("a.json", json.dumps(result)))

    def test_the_sheet_keeps_its_released_columns_and_names_students(self):
        paths = {"ann/lift.py": "ann", "anna.py": "anna", "bo/one.py": "bo/one", "bo/two.py": "bo/two",
                 "cy/src/deep/main.py": "cy", "di.c": "di.c", "di.py": "di.py"}
        rows = self.sheet(*(self.write(f"term/class/{path}", "?") for path in paths), code=1)
        self.assertEqual(list(rows), list(paths.values()))
        self.assertEqual(list(rows["ann"])[:8], "path language dialect verdict cases cause counterexample saved".split())

    def test_an_explanation_is_in_every_format_and_null_if_there_is_none(self):
        result = self.document("judge", PROGRAMS / "WA_luogu_bounded_by_b.c", self.write("a.c", "?"), code=1)
        explained, broken = result["programs"]
        self.assertEqual((broken["explanation"], broken["explanation_id"]), (None, None))
        self.assertEqual(explained["claim"], "It answers as if a move may not end above floor B")
        self.assertTrue(explained["explanation"].startswith(explained["claim"] + " ("))
        self.write("a.json", json.dumps(result))
        texts = [self.bench("merge", "a.json", "--format", form, "--html", "a.html", "--junit", "a.xml", code=1).stdout
                 for form in ("table", "csv", "markdown")]
        for text in *texts, Page(self.read("a.html")).text, self.read("a.xml"):
            self.assertIn(explained["explanation"], text)

    def test_programs_are_grouped_by_cause_without_their_evidence(self):
        stored = self.stored_class(("size", "It fails only from N = 129 (5 of 5 cases)."), (None, None),
                                   *(("b", f"It stops at <b> (or so) too ({i} cases).") for i in range(3)),
                                   ("size", "It fails only from N = 101 (7 of 7 cases)."))
        self.assertIn("Likely causes\n3 programs: It stops at <b> (or so) too: s2, s3, s4\n"
                      "2 programs: It fails only from N = ...: s0 (129), s5 (101)\n\n",
                      self.bench("merge", stored, "--html", "a.html", code=1).stdout)
        page = Page(self.read("a.html"))
        self.assertIn("3 programs: It stops at <b> (or so) too\ns2, s3, s4", page.text)
        self.assertNotIn("b", page.tags)

    def test_a_row_says_itself_what_its_claim_and_its_note_on_hdu_are(self):
        result = json.loads((ROOT / "tests/stored/judge-1.json").read_text())
        passed, failed = (next(row for row in result["programs"] if row["verdict"] == code) for code in ("AC", "WA"))

        def shown(*rows, code):
            return self.bench("merge", self.write("a.json", json.dumps({**result, "programs": rows})), code=code).stdout

        explained = {**failed, "explanation_id": "b", "explanation": "Any words (at all).", "claim": "It stops (at B)"}
        self.assertIn("2 programs: It stops (at B): a, b", shown({**explained, "path": "a.c"}, {**explained, "path": "b.c"}, code=1))
        self.assertIn("as luogu (Any words), after", shown({**passed, "notes": ["Any words."], "hdu_note": "Any words."}, code=0))
        self.assertIn("as luogu (HDU would fail it, so), after", shown({**passed, "notes": ["HDU would fail it, so."]}, code=0))
        self.assertIn("no pass for hdu", shown(passed, code=0))
        self.assertNotIn("no pass for hdu", shown(passed, failed, code=1))

    def test_a_class_has_its_causes_first_and_a_shared_note_once(self):
        result = json.loads(self.read(self.stored_class(*[("only-up", "It answers as if the lift only went up.")] * 2)))
        for row in result["programs"]:
            row["notes"] = ["It was built as C++17."]
        printed = self.bench("merge", self.write("a.json", json.dumps(result)), code=1).stdout
        self.assertRegex(printed, "^Likely causes")
        self.assertEqual(printed.count("built as"), 1)
        self.assertIn("class/s0.c, class/s1.c: It was built as C++17.", printed)

    def test_a_feedback_page_holds_nothing_about_the_others(self):
        sources = {"annika": program("bfs()"), "bogdan": program(BOUNDED), "cyrus": program(BOUNDED), "dilara": "?"}
        for name, source in sources.items():
            self.write(f"class/{name}/lift.c", source)
        self.write("class/skipped-list.txt", "annika")
        for _ in range(2):  # the pages of the first run are no submission, and are replaced
            self.bench("judge", "class", "--tests", self.write_tests(), "--max-n", 48, *NO_SHRINK, "--feedback", "class/pages", code=1)
        self.assertEqual(sorted(path.stem for path in (self.folder / "class/pages").iterdir()), list(sources))
        for name in sources:
            page = self.read(f"class/pages/{name}.html")
            self.assertEqual([other for other in sources if other in page], [name])
            self.assertNotRegex(page, r"(?i)\brank|bench judge|skipped-list|Saved as|Run it again")
        self.assertRegex(self.read("class/pages/annika.html"), "(?s)PASS.*3 of 3 tests.*grows as N")
        self.assertRegex(self.read("class/pages/cyrus.html"), "(?s)FAIL.*2 of 3 tests.*Its output")

    def test_feedback_pages_never_collide(self):
        paths = [self.write(f"class/{name}", "?") for name in ("A.c", "a.c", "b/c.c", "b/d.c", "b-c.c", "all.c", "é" * 126 + ".c")]
        self.write("pages/all.html", "")
        self.bench("judge", *paths, paths[0], "--feedback", "pages", "--html", "./pages/all.html", code=1)
        self.assertEqual({path.stem for path in (self.folder / "pages").iterdir()},
                         {"A", "a-2", "A-3", "b-c", "b-d", "b-c-2", "all", "all-2", "é" * 80})

    def test_feedback_never_replaces_a_users_file_and_says_so_first(self):
        self.write("pages/lift.html", "mine")
        words = "judge", self.write("lift.c", program("bfs()")), "--time", 1000, "--feedback"
        self.refuses("--feedback would replace pages/lift.html", *words, "pages")
        self.refuses("cannot create the directory lift.c", *words, "lift.c")
        self.refuses("needs a directory", *words, "")
        self.assertEqual(self.read("pages/lift.html"), "mine")
