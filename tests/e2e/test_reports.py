import csv
import io
import json
import os
from html.parser import HTMLParser
from xml.etree import ElementTree

from harness import MADE_UP_CLOCK, PROGRAMS, ROOT, BenchTest, wrong_solver

# What the file system holds, and how reports show it.
NAMES = {"<script><b>|`": "<script><b>|`", "=1+1": "=1+1", os.fsdecode(b"\xff\x1b[2J"): r"\xff\x1b[2J"}


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


class Reports(BenchTest):
    def picture(self):
        """The texts of a.svg, and those of each of its panels."""
        root = ElementTree.parse(self.folder / "a.svg").getroot()
        return [[text.text for text in part.iterfind(".//{*}text")] for part in (root, *root.iterfind("{*}g"))]

    def expect_text_everywhere(self, shown, *words, code=0):
        def printed(form):
            return self.bench(*words, "--format", form, "--html", "a.html", "--junit", "a.xml", code=code).stdout

        self.assertIn(shown, printed("table"))
        self.assertIn(shown.replace("\\", "\\\\"), printed("json"))
        self.assertNotRegex(printed("markdown").split("```")[0], r"<script>|<b>|[^\\]\|`|\x1b")
        cells = [cell for row in csv.reader(io.StringIO(printed("csv"))) for cell in row]
        self.assertIn("'" + shown if shown[0] == "=" else shown, cells)
        self.assertFalse([cell for cell in cells if cell.startswith("=")])
        self.assertIn(shown, [case.get("name") for case in ElementTree.parse(self.folder / "a.xml").iter("testcase")])
        page = Page(self.read("a.html"))
        self.assertEqual((page.tags.count("script"), page.tags.count("b")), (0, 0))
        self.assertIn(shown, page.text)

    def test_a_files_name_stays_text(self):
        for name, shown in NAMES.items():
            self.expect_text_everywhere(shown, "validate", self.write(name, "1 1 1\n9\n"), code=1)

    def test_a_plugins_name_stays_text(self):
        for name, shown in {**NAMES, "</script><b>": "</script><b>"}.items():
            literal = "".join(f"\\{byte:03o}" for byte in os.fsencode(name))
            self.expect_text_everywhere(shown, "--cases", 9, "--family", "wide", "--solver", "auto", "--svg", "a.svg",
                                        "--plugin", self.wrapper("a.so", NAME=f'"{literal}"'))
            self.assertIn(shown, self.picture()[0])

    def test_junit_has_unique_names_and_details_in_the_body(self):
        self.bench("fuzz", "--solver", "auto,auto", "--plugin", wrong_solver("roof_excluded"), "--junit", "a.xml", code=1)
        suite, = ElementTree.parse(self.folder / "a.xml").getroot()
        names = [case.get("name") for case in suite.iter("testcase")]
        self.assertEqual((suite.get("name"), suite.get("failures")), ("bench fuzz", "1"))
        self.assertEqual(len(set(names)), int(suite.get("tests")))
        self.assertIn("Input:\n2 ", next(suite.iter("failure")).text)

    def everywhere(self, *words, code=0):
        """The text of the report in each format."""
        texts = {form: self.bench(*words, "--format", form, "--html", "a.html", "--junit", "a.xml", code=code).stdout
                 for form in ("table", "csv", "markdown", "json")}
        return {**texts, "html": Page(self.read("a.html")).text, "junit": self.read("a.xml")}

    def test_notes_are_in_every_format(self):
        for path in (ROOT / "tests/stored").glob("*.json"):
            result = json.loads(path.read_text())
            if result["kind"] == "list" or result.get("shards", 1) > 1:
                continue
            notes = ["a note on the run"]
            result["notes"] = notes[:]
            for program in result.get("programs", [])[:1]:
                program["notes"] = ["a note on a program"]
                notes += program["notes"]
            code = {"fuzz-1": 1, "fuzz-failure-1.2": 1, "gate-undecided-1.2": 2, "judge-1": 1, "validation-1": 1, "judge-not-judged-1": 2}.get(path.stem, 0)
            for form, text in self.everywhere("merge", self.write("a.json", json.dumps(result)), code=code).items():
                for note in notes:
                    self.assertIn(note, text, (path.name, form))

    def test_what_qualifies_a_pass_is_in_its_row(self):
        printed = self.bench("judge", PROGRAMS / "AC_luogu_files.c", "--cases", 9, "--format", "csv", "--junit", "a.xml")
        row, = csv.DictReader(io.StringIO(printed.stdout))
        for notes in row["notes"], ElementTree.parse(self.folder / "a.xml").findtext(".//testcase/system-out"):
            self.assertRegex(notes, "(?s)no pass for hdu.*It uses files")

    def test_a_timing_runs_failure_is_in_its_csv(self):
        printed = self.bench("--cases", 900, "--plugin", wrong_solver("roof_excluded"), "--format", "csv", code=1).stdout
        rows = list(csv.DictReader(io.StringIO(printed)))
        self.assertEqual({(row["solver"], row["verdict"]) for row in rows if row["counterexample"]}, {("roof_excluded", "WA")})
        self.assertEqual({row["run_verdict"][:4] for row in rows}, {"FAIL"})

    def test_a_program_that_was_not_judged_is_a_row_with_its_reason(self):
        words = ("judge", self.write("lift.unknown", "?"), PROGRAMS / "AC_hdu_plain.c", "--cases", 9)
        result = self.document(*words, code=2)
        result["not_judged"][0]["reason"] = "the reason"
        texts = self.everywhere("merge", self.write("a.json", json.dumps(result)), code=2)
        for form, text in texts.items():
            self.assertRegex(text, "(?s)lift.unknown.*the reason", form)
        self.assertEqual([row["verdict"] for row in csv.DictReader(io.StringIO(texts["csv"]))], ["not judged", "AC"])

    def test_junit_names_differ_between_runs_and_stay_between_repeats(self):
        def keys(*words):
            self.bench("fuzz", "--solver", "auto,queue", "--junit", "a.xml", *words)
            return {(case.get("classname"), case.get("name")) for case in ElementTree.parse(self.folder / "a.xml").iter("testcase")}

        runs = [keys("--cases", 9), keys("--exhaustive", 3), *(keys("--cases", 3000, "--shard", f"{i}/2") for i in (1, 2))]
        self.assertEqual(len(set().union(*runs)), sum(map(len, runs)))
        self.assertEqual(keys("--cases", 9), runs[0])

    def test_details_say_when_there_are_no_hardware_counters(self):
        result = self.document("--cases", 900)
        for cycles in 0, 5:
            for row in result["benchmarks"]:
                row["cycles"] = cycles
            printed = self.bench("merge", self.write("a.json", json.dumps(result)), "--details").stdout
            self.assertEqual("no hardware counters" in printed, cycles == 0)
            self.assertIn("slowest/median", printed)

    def test_the_page_needs_no_network_and_starts_with_the_verdict(self):
        self.bench("--cases", 90, "--html", "a.html")
        self.assertNotRegex(self.read("a.html"), "https?:|src=")
        self.assertRegex(self.read("a.html"), r"(?s)<body>.{0,100}<h1[^>]*>PASS.*bench --cases 90")

    def test_the_page_draws_the_charts_and_the_building_without_a_script(self):
        self.bench("--n", "20,40", "--cases", 90, "--plugin", wrong_solver("roof_excluded"), "--html", "a.html", "--svg", "a.svg", code=1)
        page = self.read("a.html")
        self.assertRegex(page, r"(?s)<figure><svg .*>K=1<.*<details open><summary>ns/floor.*<details><summary>Answers")
        self.assertNotIn("script", page)
        self.assertRegex(self.picture()[0][0], "^FAIL")
        for panel in self.read("a.svg").split("<g ")[1:]:
            self.assertIn(panel.split(">\n", 1)[1].split("</g>")[0], page)

    def timed(self, *words, code=0):
        """`new` takes half the time of `old` on `snake`, and an eighth on `trap`."""
        cost = '(lift_solve(cases[i].k,cases[i].floors,cases[i].from,cases[i].to)<0?125:500)'
        return self.bench("--plugin", "old=" + self.wrapper("old.so"), "--plugin", "new=" + self.wrapper("new.so", COST=cost), "--baseline", "old",
                          "--family", "snake,trap", "--cases", 40, *words, env=MADE_UP_CLOCK, code=code).stdout

    def test_the_first_table_ends_with_the_geometric_means(self):
        table = [line.split() for line in self.timed().split("\n\n")[0].splitlines()[1:]]
        self.assertEqual(table[0], ["family", "old", "new", "error"])
        self.assertEqual(table[-2:], [["geometric", "mean", "1000", "250"], ["vs", "old", "1.00x", "4.00x"]])

    def test_the_picture_has_speedups_at_one_size_and_scaling_at_several(self):
        self.timed("--svg", "a.svg")
        _, texts = self.picture()
        self.assertEqual(texts[-6:], ["geometric mean", "4.00×", "snake", "2.00×", "trap", "8.00×"])
        self.write("a.json", self.timed("--n", "20,200", "--format", "json"))
        self.bench("merge", "a.json", "--svg", "a.svg")
        whole, _, legend, *panels = self.picture()
        self.assertIn("ns/floor, as N grows", whole)
        self.assertEqual(legend, ["old", "new"])
        self.assertEqual((len(panels), len({tuple(texts[1:]) for texts in panels})), (3, 1))
        self.refuses("contains none", "merge", ROOT / "tests/stored/judge-1.json", "--svg", "a.svg")
        self.assertRegex(self.picture()[0][0], "^UNFINISHED")
        self.refuses("not one of bench's SVG reports", "--svg", self.write("logo.svg", "<svg />"))

    def test_the_mean_of_two_equal_inputs_of_many_sizes_is_drawn_as_they_are(self):
        cases = self.bench("gen", "--n", ",".join(map(str, [5, *range(11, 24), 100])), "--cases", 1).stdout
        self.bench("--plugin", self.wrapper("w.so"), "--solver", "wrapper", "--input", self.write("a.in", cases),
                   "--input", self.write("b.in", cases), "--time", 0, "--svg", "a.svg", env=MADE_UP_CLOCK)
        _, mean, *inputs = ([dot.attrib for dot in panel.iterfind("{*}rect")] for panel in ElementTree.parse(self.folder / "a.svg").iterfind("{*}g"))
        self.assertEqual((len(mean), inputs), (2, [mean, mean]))

    def test_a_gates_markdown_shows_what_changed_and_folds_the_rest(self):
        same = self.wrapper("same.so", NAME='"same"')
        shown, folded = self.timed("--plugin", same, "--threshold", 5, "--time", 0, "--format", "markdown").split("<details>")
        self.assertRegex(shown, r"(?s)PASS.*same, geometric mean.*new, geometric mean \| 4.00x.*new/snake/200.*new/trap/200")
        self.assertNotRegex(shown, "same/|ns/case|--baseline")
        self.assertRegex(folded, "(?s)ns/case.*same/snake/200.*--baseline")

    def test_an_unwritable_report_stops_the_run_before_it_starts(self):
        self.refuses("cannot write missing/a.html", "fuzz", "--time", 1000, "--html", "missing/a.html")
        self.refuses("No space left", "--cases", 9, "--junit", "/dev/full")
