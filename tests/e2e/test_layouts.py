"""The packages that `bench suite` writes, and what `bench validate` makes of them."""

import os
import re
import resource
import zipfile

from harness import PROGRAMS, SAMPLE, answers_to, cases_in, limited
from judging import LOW, JudgeTest
from test_solve import BAD, UNTIDY, bad_text

PLAIN, SAME_FLOOR = PROGRAMS / "AC_hdu_plain.c", PROGRAMS / "WA_hdu_same_floor.c"
SUBTASKS = "--max-n", 30, "--subtasks", "10:20,20:30,30:50"
SEARCH = "--time", 0.01


class LayoutTest(JudgeTest):
    def suite(self, layout, *words, out="lift", **options):
        words += () if "--max-n" in words else LOW
        return self.bench("suite", "--layout", layout, "--out", out, *words, **options).stdout

    def contents(self, folder="lift"):
        top = self.folder / folder
        return {str(path.relative_to(top)): path.read_text() for path in sorted(top.rglob("*")) if path.is_file()}

    def inputs(self, folder="lift"):
        return {name: text for name, text in self.contents(folder).items() if name.endswith(".in")}

    def compile(self, source):
        self.run_program("cc", "-std=c99", "-O2", "-Wall", "-Wextra", "-Werror", "-o", "built", f"lift/{source}")
        return "./built"


class Icpc(LayoutTest):
    def test_the_statement_the_validator_and_the_reference_fit_the_set(self):
        for dialect, floors, shown in ("hdu", 20, "20"), ("luogu", 3000, r"3\,000"):
            self.suite("icpc", "--dialect", dialect, "--max-n", floors, "--force")
            statement = self.read("lift/problem_statement/problem.en.tex")
            self.assertIn(rf"1 \le N \le {shown}$", statement)
            self.assertEqual("single $0$" in statement, dialect == "hdu")
            reference = self.compile("submissions/accepted/reference.c")
            for name, text in self.inputs().items():
                self.assertEqual(self.run_program(reference, text=text).stdout, answers_to(text))
                self.assertEqual(self.read(f"lift/{name[:-3]}.ans"), answers_to(text))
            validator = self.compile("input_validators/validator.c")
            for text in self.inputs().values():
                self.run_program(validator, text=text, code=42)
            close = "0\n" * (dialect == "hdu")
            self.run_program(validator, text=f"{floors + 1} 1 1\n{'0 ' * floors}0\n{close}", code=43)
            self.run_program(validator, "--max-n", 5, text=SAMPLE + close, code=42)
            self.run_program(validator, "--max-n", 4, text=SAMPLE + close, code=43)
            self.bench("validate", "lift")

    def test_the_validator_agrees_with_bench(self):
        texts = [text for text, _ in UNTIDY.values()] + [bad_text(text) for text, _, _ in BAD.values()]
        whole = "2 1 2\n1 0\n0\n"
        texts += [whole[:at] + put + whole[at + cut:]
                  for at in range(len(whole) + 1) for cut in (0, 1, 2) for put in ("", *"023 \n-")]
        texts += [text[:-2] for text in texts if isinstance(text, str) and text.endswith("\n0\n")]
        for number, text in enumerate(texts):
            self.write(f"tried/{number}.in", text)
        for dialect in "hdu", "luogu":
            self.suite("icpc", "--dialect", dialect, "--files", 2, "--force")
            validator = self.compile("input_validators/validator.c")
            files = self.document("validate", "tried", "--dialect", dialect, *LOW, code=1)["files"]
            codes = self.run_program("sh", "-c", f'for file; do {validator} < $file >&2; echo $?; done', "sh", *(file["path"] for file in files))
            self.assertEqual([(file["path"], code) for file, code in zip(files, codes.stdout.split())],
                             [(file["path"], "43" if file["faults"] else "42") for file in files])

    def test_programs_go_under_their_verdicts_and_build_alone(self):
        self.write("twin/AC_hdu_plain.c", "int main(void) { return 3; }")
        self.write("电梯 1.py", "print(7)\n")
        names = "AC_hdu_plain.c", "WA_hdu_same_floor.c", "PE_hdu_padded.c", "CE_unknown_error.c", "MLE_hdu_hog.c"
        self.write("twin/WA_hdu_same_floor.c", "int main(void) { return 0; }")
        self.write("script", "#!/bin/sh\necho 7\n")
        os.chmod(self.folder / "script", 0o755)
        printed = self.suite("icpc", *SEARCH, "--max-n", 5, "--memory-limit", 8, "--files", 9, *(PROGRAMS / name for name in names), "twin", "电梯 1.py", "script")
        self.assertEqual(set(self.contents("lift/submissions")), {
            "accepted/reference.c", "accepted/AC_hdu_plain.c", "run_time_error/AC_hdu_plain.c",
            "wrong_answer/WA_hdu_same_floor.c", "wrong_answer/WA_hdu_same_floor_2.c", "wrong_answer/_______1.py",
            "other/PE_hdu_padded.c", "other/CE_unknown_error.c", "other/MLE_hdu_hog.c"})
        self.assertRegex(printed, "(?s)raised by 256 MB.*no folder for PE.*no folder for CE.*script is not in the package")
        self.assertIn("memory: 264\n", self.read("lift/problem.yaml"))
        self.assertEqual(self.read("lift/submissions/wrong_answer/_______1.py"), "print(7)\n")
        self.assertEqual(self.run_program(self.compile("submissions/accepted/AC_hdu_plain.c"), text=SAMPLE).stdout, "3\n")

    def test_an_accepted_program_builds_as_problemtools_builds_it(self):
        old = (PROGRAMS.parent / "languages/lift.c").read_text().replace("waiting", "concept")  # a keyword since C++20
        local = (PROGRAMS.parent / "languages/lift.c").read_text().replace("    while (scanf", "#ifndef ONLINE_JUDGE\nreturn 0;\n#endif\n    while (scanf")
        printed = self.suite("icpc", self.write("old.cpp", old), self.write("local.c", local), *SEARCH, "--max-n", 2)
        self.assertRegex(printed, "(?s)old.cpp is in submissions/other.*local.c is in submissions/other")
        self.assertRegex(self.read("lift/problem.txt"), r"^Strange Lift\n[^\\$]*1 <= N <= 2 [^\\$]*$")

    def test_subtasks_are_groups_with_scores(self):
        self.write("small.c", self.small_solution())
        self.suite("icpc", *SUBTASKS, *SEARCH, "small.c")
        files = self.contents()
        self.assertIn("type: scoring", files["problem.yaml"])
        self.assertIn("submissions/partially_accepted/small.c", files)
        self.assertIn("range: 0 100\n", files["data/testdata.yaml"])
        for group, floors, points in ("01", 10, 20), ("02", 20, 30), ("03", 30, 50):
            folder = f"data/secret/subtask{group}"
            self.assertRegex(files[f"{folder}/testdata.yaml"], f"(?s)min.*accept_score: {points}\n.*--max-n {floors}\n")
            self.assertEqual(max(case[0] for text in self.inputs(f"lift/{folder}").values() for case in cases_in(text)), floors)
        self.bench("validate", "lift")
        self.write("lift/data/secret/subtask01/big.in", "11 1 1\n" + "0 " * 10 + "0\n0\n")
        self.assertIn("big.in:1:1: N is above the judges' limit of 10", self.bench("validate", "lift", code=1).stdout)
        self.suite("icpc", "--force")
        self.assertEqual([path.name for path in (self.folder / "lift/data/secret").glob("subtask*/*")], ["big.in"])
        self.assertFalse((self.folder / "lift/data/secret/subtask02").exists())

    def small_solution(self):
        self.suite("icpc", "--max-n", 30, "--files", 1, out="first")
        return self.read("first/submissions/accepted/reference.c").replace("return presses[to]", "return floors > 20 ? -2 : presses[to]")


class Configs(LayoutTest):
    def test_the_tests_are_those_of_the_flat_layout(self):
        self.suite("flat", out="flat")
        for layout, config in ("luogu", "config.yml"), ("hydro", "config.yaml"):
            self.suite(layout, out=layout)
            self.assertEqual(self.contents(layout), {**self.contents("flat"), config: self.read(f"{layout}/{config}")})

    def luogu_rows(self):
        pattern = r"(?m)^(\d+\.in):\n  timeLimit: (\d+)\n  memoryLimit: (\d+)\n  score: (\d+)\n  subtaskId: (\d+)$"
        rows = {name: tuple(map(int, rest)) for name, *rest in re.findall(pattern, self.read("lift/config.yml"))}
        self.assertEqual(set(rows), set(self.inputs()))
        return rows

    def test_luogu_has_limits_and_scores(self):
        self.suite("luogu", "--dialect", "luogu", "--files", 7, "--time-limit", 1.5)
        rows = self.luogu_rows().values()
        self.assertEqual({row[:2] for row in rows}, {(1500, 125 * 1024)})
        self.assertEqual(sorted(row[2] for row in rows), [14] * 5 + [15] * 2)
        self.assertIn("minimum", self.suite("luogu", "--dialect", "luogu", *SUBTASKS, "--force"))
        for name, row in self.luogu_rows().items():
            floors = int(self.read(f"lift/{name}").split()[0])
            self.assertEqual(row[2:], (20, 1) if floors <= 10 else (30, 2) if floors <= 20 else (50, 3))

    def test_a_default_package_is_within_hydros_limits(self):
        for seconds, most in (1, 49), (3, 20):
            self.suite("hydro", "--dialect", "luogu", "--subtasks", "10:20,30:30,200:50", "--max-n", 200, "--time-limit", seconds, "--force")
            self.assertEqual(len(self.inputs()), most)
        self.assertIn("add up to 60 s", self.suite("hydro", "--dialect", "luogu", "--files", 9, "--time-limit", 10, "--force"))

    def test_hydro_has_limits_and_subtasks_that_need_the_earlier_ones(self):
        self.suite("hydro", *SUBTASKS, "--memory-limit", 48)
        config = self.read("lift/config.yaml")
        self.assertIn("time: 1000ms\nmemory: 48m\n", config)
        self.assertEqual(re.findall(r"id: (\d)\n    score: (\d+)\n    type: min\n    if: (.*)", config),
                         [("1", "20", "[]"), ("2", "30", "[1]"), ("3", "50", "[1, 2]")])
        self.assertEqual(sorted(re.findall(r"input: (.*)", config)), sorted(self.inputs()))
        for floors, part in zip((10, 20, 30), config.split("- id:")[1:]):
            inputs = [self.read(f"lift/{name}") for name in re.findall(r"input: (.*)", part)]
            self.assertEqual(max(case[0] for text in inputs for case in cases_in(text)), floors)


class UsersFiles(LayoutTest):
    def test_no_part_of_a_package_replaces_a_file_without_force(self):
        for layout, name in (("icpc", "problem.yaml"), ("icpc", "problem_statement/problem.en.tex"),
                             ("icpc", "problem_statement/problem.tex"), ("icpc", ".timelimit"),
                             ("icpc", "submissions/accepted/reference.c"), ("luogu", "config.yml"), ("hydro", "config.yaml")):
            out = name.replace("/", "-")
            self.write(f"{out}/{name}", "mine")
            self.refuses(f"{name} already exists.*--force", "suite", "--layout", layout, "--out", out, *LOW, "--files", 2)
            self.assertEqual(self.contents(out), {name: "mine"})
            self.suite(layout, "--force", "--files", 2, out=out)
            self.assertNotEqual(self.read(f"{out}/{name}"), "mine")

    def test_force_removes_only_what_it_wrote_and_nobody_changed(self):
        self.suite("icpc", *SEARCH, PLAIN, SAME_FLOOR)
        mine = {"submissions/accepted/own.c": "mine", "problem_statement/problem.en.tex": "edited", "config.yml": "mine"}
        for name, text in mine.items():
            self.write(f"lift/{name}", text)
        self.suite("flat", "--force", "--files", 1)
        self.assertEqual(self.contents(), {**mine, "01.in": SAMPLE + "0\n", "01.out": "3\n"})

    def test_programs_given_from_inside_the_package_stay(self):
        self.suite("icpc", *SEARCH, SAME_FLOOR)
        self.write("lift/submissions/accepted/own.c", "int main(void) { return 0; }")
        before = self.contents("lift/submissions")
        self.assertIn("own.c stays where it is, but belongs in submissions/wrong_answer",
                      self.suite("icpc", *SEARCH, "--force", "lift/submissions"))
        self.suite("icpc", "--force")
        self.assertEqual(self.contents("lift/submissions"), before)


class Zip(LayoutTest):
    def test_an_archive_holds_the_folder_and_is_the_same_anywhere(self):
        for layout in "flat", "icpc", "luogu", "hydro":
            self.suite(layout, out=layout)
            self.suite(layout, out=f"a/{layout}.zip", env={"TZ": "AAA-14"})
            self.suite(layout, out=f"{layout}.ZIP", env={"TZ": "BBB+12"})
            self.assertEqual((self.folder / f"a/{layout}.zip").read_bytes(), (self.folder / f"{layout}.ZIP").read_bytes())
            with zipfile.ZipFile(self.folder / f"{layout}.ZIP") as archive:
                self.assertEqual({name: archive.read(name).decode() for name in archive.namelist() if name[-1] != "/"}, self.contents(layout))
                self.assertEqual("submissions/accepted/" in archive.namelist(), layout == "icpc")
                self.assertEqual({entry.date_time for entry in archive.infolist()}, {(1980, 1, 1, 0, 0, 0)})
            self.assertEqual(self.bench("validate", f"{layout}.ZIP").stderr, "")

    def test_an_archive_is_replaced_only_by_force_and_only_whole(self):
        self.write("a.zip", "mine")
        self.refuses("a.zip already exists.*--force", "suite", "--out", "a.zip")
        self.refuses("cannot write a.zip: File too large", "suite", "--out", "a.zip", "--force", *LOW,
                     preexec_fn=limited(resource.RLIMIT_FSIZE, 2000))
        self.assertEqual(self.read("a.zip"), "mine")
        self.refuses("cannot unzip a.zip", "validate", "a.zip")
        self.suite("flat", "--force", out="a.zip")
        self.bench("validate", "a.zip")

    def test_names_may_be_chinese_but_not_repeated(self):
        for name, entries in ("a.kpp", ["电梯.in"]), ("twice.zip", ["1.in", "./1.in"]):
            with zipfile.ZipFile(self.folder / name, "w") as archive:
                for entry in entries:
                    archive.writestr(entry, SAMPLE)
        self.assertEqual(self.document("validate", "a.kpp", env={"LC_ALL": "C"})["files"][0]["path"], "a.kpp/电梯.in")
        self.refuses("two entries named", "validate", "twice.zip")

    def test_faults_are_placed_inside_the_archive(self):
        for name, entry in ("bad.zip", "1.in"), ("astray.zip", "../1.in"):
            with zipfile.ZipFile(self.folder / name, "w") as archive:
                archive.writestr(entry, "1 1 1\n2\n")
        self.assertEqual(self.document("validate", "bad.zip", code=1)["files"][0]["faults"], ["bad.zip/1.in:2:1: a jump is above N"])
        self.refuses(r"holds \.\./1\.in", "validate", "astray.zip")


class Validation(LayoutTest):
    def faults(self, *words):
        return [fault for file in self.document("validate", *words, code=1)["files"] for fault in file["faults"]]

    def test_a_package_states_its_dialect_and_its_largest_n(self):
        for layout, folder in ("icpc", "data/secret/"), ("luogu", ""), ("hydro", ""):
            self.suite(layout, "--dialect", "luogu", "--max-n", 30, out=layout)
            self.assertEqual(self.bench("validate", layout).stderr, "")
            self.assertIn("limit of 20", self.faults(layout, "--max-n", 20)[0])
            self.write(f"{layout}/{folder}more.in", SAMPLE + "0\n")
            self.assertRegex("\n".join(self.faults(layout)), "^.*more.in:3:1: a luogu file has one case.*\n.*no answer file.*$")

    def test_a_config_names_only_files_that_are_there(self):
        for layout, fault in ("luogu", "config.yml:7:1: names 02.in"), ("hydro", "config.yaml:12:16: names 02.in"):
            self.suite(layout, out=layout)
            (self.folder / layout / "02.in").unlink()
            self.assertEqual(self.faults(layout), [f"{layout}/{fault}, which is not there", f"{layout}/02.out:1:1: this answer file has no input of its name"])

    def test_a_lone_answer_file_is_named_and_wrong_answers_are_counted(self):
        self.write("set/1.in", SAMPLE * 3 + "0\n")
        self.write("set/1.out", "3\n4\n5\n")
        self.write("set/2.out", "3\n")
        result = self.document("validate", "set", code=1)
        self.assertIn("2 of its 3 answers are wrong", result["files"][0]["faults"][0])
        self.assertIn("set/2.out", result["notes"][0])

    def test_a_group_of_the_newer_format_keeps_to_its_own_n(self):
        self.suite("icpc")
        for arguments in '[--max-n, "2"]', '\n  - --max-n\n  - "2"':
            self.write("lift/data/secret/test_group.yaml", f"\ufeffinput_validator_args: {arguments}\r\n")
            self.assertIn("limit of 2", self.faults("lift")[0])
        for text in "# input_validator_args: [--max-n, 2]", "input_validator_args: [] # --max-n 2", "output_validator_args: [--max-n, 2]":
            self.write("lift/data/secret/test_group.yaml", text)
            self.bench("validate", "lift")

    def test_a_config_may_name_an_answer_file_of_any_extension(self):
        for name, text in ("1.in", SAMPLE), ("1.out", "3\n"), ("ans1.txt", "4\n"), ("config.yaml", "cases:\n  - input: 1.in\n    output: ans1.txt\n"):
            self.write(f"lift/{name}", text)
        self.assertRegex(self.faults("lift")[0], "ans1.txt:1:1: has '4'")

    def test_judge_takes_a_packages_largest_n_and_needs_its_answers(self):
        printed = self.suite("hydro", "--max-n", 300, "--files", 3)
        self.bench(*re.search("Check the set with: bench (.*)", printed)[1].split())
        (self.folder / "lift/01.out").unlink()
        result = self.document("judge", self.write("a.py", "print(0)"), "--tests", "lift", "--shrink-time", 0, code=1)
        self.assertIn("--max-n 300", result["programs"][0]["rerun"])
        self.assertNotIn("above the judges' limit", str(result["notes"]))
        self.assertIn("has no answer file", result["wrong_tests"][0])

    def test_the_answers_checked_are_those_that_the_judge_would_use(self):
        for layout in "hydro", "luogu":
            self.suite(layout, "--files", 3, out=layout)
            self.write(f"{layout}/01.ans", self.read(f"{layout}/01.out"))
            self.write(f"{layout}/01.out", "777\n")
            self.assertRegex("\n".join(self.faults(layout)), "^.*01.out:1:1: .*777.*$")
            judged = self.document("judge", self.write("a.c", "?"), "--tests", layout, code=1)
            self.assertEqual(judged["wrong_tests"], self.faults(layout))
        self.write("hydro/config.yaml", self.read("hydro/config.yaml").replace("01.out", "01.ans").replace("02.out", "03.out"))
        self.assertRegex("\n".join(self.faults("hydro")), "^.*03.out:.*$")
        self.suite("icpc", "--files", 3)
        (self.folder / "lift/data/sample/01.ans").rename(self.folder / "lift/data/sample/01.out")
        self.assertRegex("\n".join(self.faults("lift")), "^.*01.in:1:1: it has no answer file.*$")

    def test_a_package_has_secret_tests_however_small(self):
        self.suite("icpc", "--max-n", 3)
        self.bench("validate", "lift")
        (self.folder / "lift/data/secret").rename(self.folder / "aside")
        self.assertIn("has no data/secret", self.faults("lift")[0])

    def test_invalid_inputs_must_be_invalid_and_are_no_tests(self):
        self.suite("icpc", "--files", 2)
        before = self.document("validate", "lift")
        self.write("lift/data/invalid_input/open.in", SAMPLE)
        self.write("lift/data/invalid_input/deep/tall.in", "201 1 1\n" + "0 " * 200 + "0\n0\n")
        self.write("lift/data/invalid_input/empty.in", "")
        after = self.document("validate", "lift")
        self.assertEqual({**after, "files": [file for file in after["files"] if "refused_for" not in file]}, before)
        self.assertIn("Refused 3 files", self.bench("validate", "lift/data/invalid_input").stdout)
        self.assertIn("skipped 3 files in invalid_input", self.bench("judge", PLAIN, *LOW, "--tests", "lift").stderr)
        self.write("lift/data/invalid_input/fine.in", SAMPLE + "0\n")
        self.assertEqual(self.faults("lift"), ["lift/data/invalid_input/fine.in:1:1: it is valid, but lies in invalid_input"])
