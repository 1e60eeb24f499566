"""From an edit to a decision: --against, --history, --define, --profile and --row-threshold."""

import json
import xml.etree.ElementTree as ET

from harness import MADE_UP_CLOCK, ROOT, BenchTest
from judging import needs

QUICK = ("--n", 20, "--family", "wide,short", "--cases", 80, "--time", 0)
SOLVER = f'#include <cost.h>\n#include "{ROOT}/tests/solvers/wrapper.c"\n'
PLUGIN = ("--plugin", "src/solver.c,CFLAGS=-Iinclude")


class TuningTest(BenchTest):
    def run_git(self, *arguments):
        return self.run_program("git", "-c", "user.name=test", "-c", "user.email=test@invalid", *arguments).stdout

    def commit(self, subject, files):
        if not (self.folder / ".git").exists():
            self.run_git("init", "-b", "main")
        for name, text in files.items():
            self.write(name, text)
        self.run_git("add", ".")
        self.run_git("commit", "--no-gpg-sign", "-m", subject)
        return self.run_git("rev-parse", "--short", "HEAD").strip()

    def time(self, *arguments, code=0):
        return self.document(*arguments, *QUICK, env=MADE_UP_CLOCK, code=code)


class Revisions(TuningTest):
    def test_against_builds_the_old_tree_with_its_own_headers(self):
        self.commit("first", {"src/solver.c": SOLVER, "include/cost.h": "#define COST 1000\n"})
        self.write("include/cost.h", "#define COST 1200\n")
        index, status = (self.folder / ".git/index").read_bytes(), self.run_git("--no-optional-locks", "status", "-s")
        for flags in "-Iinclude", f"-I {self.folder}/include":
            result = self.time("--plugin", f"src/solver.c,CFLAGS={flags}", "--against", "main", code=1)
            self.assertEqual((result["baseline"], result["threshold"]), ("main", 0.05))
            self.assertAlmostEqual(result["geomeans"][0]["geomean"], 1 / 1.2, places=2)
        self.assertEqual((self.folder / ".git/index").read_bytes(), index)
        self.assertEqual(self.run_git("--no-optional-locks", "status", "-s"), status)
        env = {"C_INCLUDE_PATH": str(self.folder / "include")}
        self.refuses("is built with the work tree's", "--plugin", "src/solver.c", "--against", "main", env=env)

    def test_a_shallow_clone_and_a_deleted_file_work(self):
        self.commit("first", {"README": ""})
        self.commit("second", {"src/solver.c": SOLVER, "include/cost.h": "#define COST 1000\n"})
        self.run_git("clone", "--depth", 1, f"file://{self.folder}", "clone")
        self.folder /= "clone"
        self.time(*PLUGIN, "--against", "origin/main")
        (self.folder / "src/solver.c").unlink()
        self.bench("fuzz", "--cases", 50, "--plugin", f"{PLUGIN[1]},REV=HEAD")
        self.refuses("no revision 'HEAD~1'.*git fetch", "--plugin", f"{PLUGIN[1]},REV=HEAD~1")

    def test_errors_name_their_cause(self):
        self.write("src/solver.c", SOLVER)
        self.refuses(
            "git repository", *PLUGIN, "--against", "main", env={"GIT_CEILING_DIRECTORIES": str(self.folder.parent)}
        )
        self.commit("first", {"include/cost.h": ""})
        self.commit("second", {"README": ""})
        for message, *arguments in (
            ("no revision '--output=x'", "--against=--output=x"),
            ("has no commit", "--history", "HEAD..HEAD"),
            ("no commit of .* changes", "--history", "HEAD~1..HEAD"),
            ("cannot list the commits", "--history", "v9..HEAD"),
            ("takes a range", "--history", "HEAD"),
            ("exactly one --plugin", "--against", "main", *PLUGIN),
        ):
            self.refuses(message, *PLUGIN, *arguments)

    def test_history_marks_the_steps(self):
        subject = "<b>slow</b> | `it`"
        hashes = [
            self.commit("first", {"src/solver.c": SOLVER, "include/cost.h": "#define COST 1000\n"}),
            self.commit("same", {"src/solver.c": SOLVER + "\n"}),
        ]
        self.commit("unrelated", {"README": ""})
        hashes.append(self.commit("broken", {"include/cost.h": '#include "missing.h"\n'}))
        hashes.append(self.commit(subject, {"include/missing.h": "#define COST 1300\n"}))
        wrong = (
            "#include <lift.h>\n#define lift_solver_find(name) (&(lift_solver){.scratch_bytes = size, .solve = skip})\n"
        )
        wrong += "static size_t size(uint32_t n) { return n; }\n"
        wrong += "static void skip(const lift_case *c, size_t n, int32_t *a, void *s) {}\n"
        hashes.append(self.commit("wrong", {"include/missing.h": wrong}))
        hashes.append(self.commit("fast", {"include/missing.h": "#define COST 500\n"}))
        result = self.time(*PLUGIN, "--history", f"{hashes[0]}..HEAD", "--shrink-time", 0, "--svg", "a.svg", code=1)
        self.assertEqual([row["solver"] for row in result["series"]], hashes)
        self.assertEqual(
            [row.get("verdict") for row in result["series"]], [None, "same", None, "SLOWER", None, "faster"]
        )
        self.assertIn(hashes[3], "".join(ET.parse(self.folder / "a.svg").getroot().itertext()))
        stored = self.write("a.json", json.dumps(result))
        text = self.bench("merge", stored, "--format", "markdown", "--html", "a.html", code=1).stdout
        self.assertRegex(text, r"(?s)does not build \| broken.*\*\*SLOWER\*\* \| &lt;b&gt;slow.*wrong answer \| wrong")
        self.assertNotIn("<b>", self.read("a.html"))
        gate = self.time(*PLUGIN, "--history", f"{hashes[0]}..{hashes[2]}", "--threshold", 5, code=2)
        self.assertIn("missing.h", gate["series"][-1]["build_error"])


class Values(TuningTest):
    def test_values_multiply_and_are_ranked(self):
        self.write("include/cost.h", "#define COST (1000 * WIDTH + DEPTH)\n")
        self.write("src/solver.c", SOLVER)
        arguments = (*PLUGIN, "--define", "WIDTH=2,1", "--define", "DEPTH=0,5", *QUICK)
        ranking = self.bench(*arguments, env=MADE_UP_CLOCK).stdout.split("Ranking")[1]
        expected = r"1 +WIDTH=1,DEPTH=0 .* best\n +2 +WIDTH=1,DEPTH=5 .* cannot be told.*\n"
        expected += r" +3 +WIDTH=2,DEPTH=0 +0.50x.* slower"
        self.assertRegex(ranking, expected)
        self.refuses(
            "TYPO=1,2 gives the same code",
            *PLUGIN,
            *(f"--define={name}" for name in ("WIDTH=1,2", "TYPO=1,2", "DEPTH=0")),
        )

    def test_a_macro_that_changes_nothing_is_an_error(self):
        example = ("--plugin", ROOT / "examples/plugin.c")
        self.refuses("the same code", *example, "--define", "UNUSED=1,2")
        self.refuses("repeats A", *example, "--define", "A=1,1")
        self.refuses("takes NAME=VALUE", *example, "--define", "A")
        self.refuses("over 64", *example, *(f"--define={name}=1,2,3" for name in "ABCD"))

    @needs("rustc")
    def test_rust_gets_the_values(self):
        source = (ROOT / "examples/plugin.rs").read_text()
        source += '#[no_mangle] pub static WIDTH: u8 = env!("WIDTH").as_bytes()[0] + cfg!(WIDTH = "1") as u8 * 9;'
        result = self.document("--plugin", self.write("mine.rs", source), "--define", "WIDTH=1,2", *QUICK)
        self.assertEqual([row["solver"] for row in result["series"]], ["WIDTH=1", "WIDTH=2"])


class Gates(TuningTest):
    def test_a_row_has_its_own_threshold(self):
        self.write("a.in", "1 1 1\n0\n" * 400)
        old, new = self.wrapper("old.so", NAME='"old"'), self.wrapper("new.so", COST="cases[i].floors==1?1200:500")
        gate = (
            "--plugin",
            old,
            "--plugin",
            new,
            "--baseline",
            "old",
            "--threshold",
            5,
            "--input",
            "a.in",
            "--batch",
            4,
        )
        self.time(*gate, "--row-threshold", 10, "--svg", "a.svg", "--junit", "a.xml", code=1)
        self.assertEqual(self.read("a.svg").count('class="limit'), 4)
        self.assertRegex(self.read("a.svg"), r'class="failing">a\.in, 1<')
        self.assertGreater(float(ET.parse(self.folder / "a.xml").find(".//*[@name='wrapper/a.in/1']").get("time")), 0)
        stored = self.write("a.json", json.dumps(self.time(*gate, "--row-threshold", 25)))
        self.assertRegex(
            self.bench("merge", stored).stdout,
            r"(?s)Rows that changed.*?wrapper/a\.in.*wrapper/wide.*PASS.*25% on a row",
        )
        self.refuses("needs --threshold", "--row-threshold", 5)

    def test_the_baseline_may_be_a_second_copy(self):
        self.assertEqual(self.document("--solver", "auto,auto", "--baseline", "auto#2", *QUICK)["baseline"], "auto#2")

    def test_a_compile_error_starts_with_how_to_pass_flags(self):
        message = self.bench("--plugin", self.write("a.c", "#error\n"), code=2).stderr
        self.assertIn("CFLAGS=", message.splitlines()[0])


class Profile(TuningTest):
    def test_the_hottest_line_of_each_side_is_shown(self):
        """The added line has over 99% of the work, and runs for hundreds of timer periods."""
        source = (ROOT / "examples/plugin.c").read_text()
        wait = "static void spin(void) { for (volatile int i = 0; i < 300000; i++); }\n"
        slow = wait + source.replace("answers[i] =", "spin(), answers[i] =")
        self.assertNotEqual(slow, wait + source)
        self.commit("slow", {"mine.c": slow})
        self.write("mine.c", source)
        arguments = ("--plugin", "mine.c", "--against", "main", "--profile", "--cases", 300, "--n", 5, "--time", 0.01)
        printed = self.bench(*arguments).stdout
        self.assertRegex(printed, r"line +main +example +source\nmine\.c:1 +\d+ +- +static void spin")
