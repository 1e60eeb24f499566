"""What is particular to a build with LIFT_BUILD_JUDGE=OFF."""

from harness import BENCH, JUDGE_COMMANDS, OMITTED_MESSAGE, ROOT, SAMPLE, BenchTest


class WithoutJudge(BenchTest):
    skips_omitted_commands = False

    def test_the_commands_say_that_they_were_left_out(self):
        for command in JUDGE_COMMANDS:
            self.assertNotIn(f"\n  {command} ", self.bench("--help").stdout)
            for arguments in [], ["--help"], ["--max-n", "5", "a.c"]:
                self.refuses(f"^bench: the command '{command}' {OMITTED_MESSAGE}.*=ON\n$", command, *arguments)

    def test_merge_says_so_for_their_documents(self):
        for kind in "judge", "suite", "validation":
            path = self.write("result.json", f'{{"schema": 1, "kind": "{kind}"}}')
            self.refuses(f"result.json: .*{OMITTED_MESSAGE}", "merge", path)
        self.refuses(OMITTED_MESSAGE, "merge", ROOT / "tests/stored/judge-1.json")

    def test_an_earlier_report_is_invalidated(self):
        self.bench("fuzz", "--exhaustive", 2, "--junit", "report.xml")
        self.refuses(OMITTED_MESSAGE, "judge", "a.c", "--junit", "report.xml")
        self.assertIn("unfinished", self.read("report.xml"))

    def test_a_directory_of_inputs_is_replayed(self):
        self.write("tests/1.in", SAMPLE)
        self.write("tests/notes.txt", "not an input")
        self.assertIn("skipped 1 file", self.bench("fuzz", "--cases", 0, "tests").stderr)

    def test_the_program_needs_neither_library(self):
        self.assertNotRegex(BENCH.read_bytes(), rb"libseccomp|libarchive")
