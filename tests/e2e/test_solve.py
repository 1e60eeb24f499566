from harness import SAMPLE, BenchTest, answers_to, cases_in

CLEAN = SAMPLE + "4 4 1\n0 1 1 2\n2 1 2\n0 1\n1 1 1\n0\n0\n"
ANSWERS = "3\n2\n-1\n0\n"

# name: (text, the note that it earns)
UNTIDY = {
    "windows": ("\ufeff" + CLEAN.replace("\n", " \r\n") + "\x1a", ""),
    "old mac": (CLEAN.replace("\n", "\r"), ""),
    "tabs and blank lines": (CLEAN.replace(" ", "\t").replace("\n", "\n\n"), ""),
    "no final newline": (CLEAN[:-1], ""),
    "no close": (CLEAN[:-2], ""),
    "three zeros": (CLEAN[:-1] + " 0 0\n", ""),
    "one line": (CLEAN.replace("\n", " "), ""),
    "one number a line": (CLEAN.replace(" ", "\n"), ""),
    "one case a line": ("5 1 5 3 3 1 2 5\n4 4 1 0 1 1 2\n2 1 2 0 1\n1 1 1 0\n0\n", ""),
    "wrapped": (CLEAN.replace("3 3 1 ", "3 3 1\n"), ""),
    "commas": (CLEAN.replace(" ", ","), ""),
    "semicolons": (CLEAN.replace(" ", "; "), ""),
    "pasted": (CLEAN.replace(" ", "\u00a0", 4).replace(" ", "\u3000"), ""),
    "long jump": (CLEAN.replace("2 5\n", "2 4000000000\n"), ""),
    "title": ("Sample Input\n" + CLEAN, "title"),
    "trailer": (CLEAN + "Sample Output\n3\n", "closing 0"),
}

# name: (text, its line, its cause); each follows the sample, unless it starts with "^"
BAD = {
    "too few": ("4 1 2\n1 1 1\n2 1 2\n1 1\n0\n", 4, "case 2 has 3 jumps, but its header says 4"),
    "too many": ("2 1 2\n1 1 1\n0\n", 4, "case 2 has 3 jumps, but its header says 2"),
    "swallowed close": ("4 1 2\n1 1 1\n0\n", 5, "3 jumps before this closing 0"),
    "cut off": ("4 1 2\n1 1", 4, "ends after 2 jumps"),
    "cut header": ("4 1", 3, "ends inside the header"),
    "negative": ("2 1 2\n1 -1\n", 4, "'-1' is negative"),
    "fraction": ("2 1 2\n1 1.5\n", 4, "not a whole number"),
    "overflow": ("2 1 2\n1 4294967297\n", 4, "too large"),
    "word": ("2 1 two\n1 1\n", 3, "'two' is not a number"),
    "floor zero": ("2 0 1\n1 1\n", 3, "A is 0"),
    "grouped digits": ("3 1 2\n1 1,200\n", 4, "1,200"),
    "too tall": ("1000000001 1 2\n", 3, "the most is 1,000,000,000"),
    "huge header": ("999999999 1 2\n1 1\n", "[34]", "ends after 2 jumps|of memory"),
    "count first": ("^1\n" + SAMPLE, 1, "count of cases"),
    "empty": ("^", 1, "there is no case"),
    "zip": ("^PK\x03\x04\0\0", 1, "not ASCII or UTF-8"),
    "utf-16": ("^" + SAMPLE.encode("utf-16-le").decode(), 1, "save the file as plain text"),
}


def bad_text(text):
    return text[1:] if text.startswith("^") else SAMPLE + text


class Solve(BenchTest):
    def test_untidy_files_read_as_the_clean_one(self):
        for name, (text, note) in {"clean": (CLEAN, ""), **UNTIDY}.items():
            with self.subTest(name):
                for done in self.bench("solve", self.write("a.in", text)), self.bench("solve", text=text):
                    self.assertEqual(done.stdout, ANSWERS)
                    self.assertRegex(done.stderr, note or "^$")

    def test_bad_files_get_file_line_and_cause_after_the_earlier_answers(self):
        for name, (text, line, cause) in BAD.items():
            with self.subTest(name):
                done = self.bench("solve", self.write("a.in", bad_text(text)), code=2)
                self.assertRegex(done.stderr, f"^bench: a.in:{line}: .*({cause})")
                self.assertEqual(done.stdout, "" if text.startswith("^") else "3\n")

    def test_floors_above_the_roof(self):
        done = self.bench("solve", "--path", text="2 1 3\n2 1\n2 7 7\n1 1\n0\n")
        self.assertEqual(done.stdout, "-1\n0\n")
        self.assertIn("above N", done.stderr)

    def test_path(self):
        self.assertEqual(self.bench("solve", "--path", text=SAMPLE).stdout,
                         "3\n1 -up-> 4 -down-> 2 -up-> 5\n")

    def test_every_solver_agrees_with_an_outside_search(self):
        text = self.bench("gen", "--n", "1..512", "--cases", 45).stdout
        expected = answers_to(text)
        for solver in self.document("list")["solvers"]:
            self.assertEqual(self.bench("solve", "--solver", solver["name"], text=text).stdout, expected)
        self.refuses("sweep takes at most .* floors", "solve", "--solver", "sweep", text=self.bench("gen", "--n", 2049, "--cases", 1).stdout)

    def test_a_case_is_answered_before_the_next_is_typed(self):
        process = self.start("solve")
        for text, answer in (SAMPLE, "3\n"), ("2 1 2\n1 0\n", "1\n"):
            process.stdin.write(text)
            process.stdin.flush()
            self.assertEqual(process.stdout.readline(), answer)
        process.stdin.write("0\n")
        process.stdin.flush()
        self.assertEqual(process.wait(timeout=20), 0)

    def test_failed_writes_are_never_silent(self):
        with open("/dev/full", "w") as full:
            for command in "solve", "gen", "list":
                self.refuses("No space left", command, text=SAMPLE, stdout=full)
        process = self.start("gen", "--cases", "1e12")
        process.stdout.close()
        self.assertEqual(process.wait(timeout=20), 2)

    def test_unreadable_input(self):
        self.refuses("cannot read missing.in", "solve", "missing.in")
        self.refuses("Is a directory", "solve", ".")


class Gen(BenchTest):
    def test_the_seed_alone_decides(self):
        first = self.bench("gen", "--cases", 50, "--seed", 5).stdout
        self.assertEqual(first, self.bench("gen", "--cases", 50, "--seed", 5, "--isa", "scalar").stdout)
        self.assertNotEqual(first, self.bench("gen", "--cases", 50, "--seed", 6).stdout)
        self.assertEqual(len(cases_in(first)), 50)
        self.bench("validate", "--dialect", "hdu", self.write("a.in", first))

    def test_luogu_has_one_case(self):
        text = self.bench("gen", "--dialect", "luogu", "--family", "snake", "--n", 30).stdout
        self.assertEqual((answers_to(text), text.count("\n")), ("29\n", 2))
        self.refuses("one case", "gen", "--dialect", "luogu", "--cases", 2)

    def test_extremes(self):
        done = self.bench("gen", "--extreme", "routes", "--n", 40)
        self.assertEqual([case[0] for case in cases_in(done.stdout)], [40])
        self.assertRegex(done.stderr, r"routes.*: 1\d")
        self.refuses("up to 2000 floors", "gen", "--extreme", "dfs", "--n", "1e6")
