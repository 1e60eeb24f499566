import os
import shutil

from harness import BENCH, PROGRAMS, SAMPLE, cases_in
from judging import LOW, NO_SHRINK, WHOLE_SHRINK, JudgeTest

PLAIN = PROGRAMS / "AC_hdu_plain.c"


class Judge(JudgeTest):
    def test_a_failure_comes_with_a_command_that_shows_it_again(self):
        shutil.copy(PROGRAMS / "common.h", self.folder)
        self.write("my lift; 2.c", (PROGRAMS / "WA_luogu_bounded_by_b.c").read_bytes().replace(b"\n", b"\r\n"))
        printed = self.bench("judge", "my lift; 2.c", *WHOLE_SHRINK, code=1).stdout
        self.assertRegex(printed, r"(?s)WA.*Input:\n3 .*Its output: -1.*Correct answer: 2.*Presses: \d -.*as luogu")
        command = printed.split("Run it again: ")[1].splitlines()[0]
        again = self.run_program("bash", "-c", command + " --shrink-time 0", code=1, env={"PATH": f"{BENCH.parent}:{os.environ['PATH']}"})
        self.assertIn("Correct answer: 2", again.stdout)

    def test_a_folder_groups_programs_that_fail_alike(self):
        for name in "a.py", "b.py":
            self.write(f"my class/{name}", "print(3)")
        self.write("my class/notes.txt", "no program")
        printed = self.bench("judge", "my class", *LOW, *NO_SHRINK, "--junit", "a.xml", code=1).stdout
        self.assertRegex(printed, r"(?s)a\.py: WA[^\n]*\nmy class/b\.py: WA[^\n]*\nInput:.*Skipped 1 file.*2 WA")
        self.assertEqual(self.read("a.xml").count("<failure"), 2)

    def test_executables_and_commands(self):
        self.run_program("cc", "-o", "plain", PLAIN)
        first, again = (self.judge("plain", *LOW, "--cases", 4000) for _ in range(2))
        self.assertEqual((first["verdict"], first["cases"], first["floors"]), ("AC", 4000, again["floors"]))
        self.assertGreater(self.judge("plain", *LOW, "--time", 0.1)["searched_cases"], 0)
        self.assertEqual(self.judge("--command", f"'{BENCH}' solve", *LOW, "--cases", 700)["dialect"], "hdu")
        self.write("lift", f"'{BENCH}' solve")
        self.assertEqual(self.judge("--command", "sh lift", *LOW, "--tests", self.write("a.in", SAMPLE))["cases"], 1)
        self.assertEqual(self.judge("--command", "sh {}", self.write("a.txt", "echo 3"), *LOW, *NO_SHRINK, code=1)["verdict"], "WA")

    def test_a_one_case_program_is_no_pass_for_hdu(self):
        program = self.judge(PROGRAMS / "AC_luogu_files.c", "--dialect", "hdu", *LOW, *WHOLE_SHRINK, code=1)
        self.assertEqual((program["verdict"], len(cases_in(program["counterexample"]))), ("WA", 2))

    def test_reading_to_the_end_of_the_file_suits_luogu_only(self):
        self.write("loop.py", "import sys\nfor line in list(sys.stdin)[::2]: print(3)")
        self.assertEqual(self.judge("loop.py", *LOW, "--tests", self.write("a.in", SAMPLE))["dialect"], "luogu")
        program = PROGRAMS / "AC_luogu_until_end.c"
        self.assertRegex(self.bench("judge", program, "--max-n", 2, "--cases", 10).stdout, r"PASS: .* as luogu.*HDU would fail it")
        self.assertEqual(self.judge(program, "--dialect", "hdu", *LOW, *NO_SHRINK, code=1)["verdict"], "WA")

    def test_a_layout_that_judges_refuse_is_shown_with_its_place(self):
        self.assertIn("case 2 on the line of the one before, on line 1", self.judge(PROGRAMS / "PE_hdu_one_line.c", *WHOLE_SHRINK, code=1)["cause"])
        self.write("set/1.in", SAMPLE * 2 + "0\n")
        self.write("set/1.out", "3\n\n3\n")
        self.assertRegex(self.bench("validate", "set", code=1).stdout, "1.out:2:1: .* after an empty line")

    def test_a_crash_comes_with_its_line_and_reason(self):
        self.write("a/1.c", "#include <stdio.h>\nint k[9], i = -1;\nint main() {\n  volatile int x = k[i];\n  puts(\"3\");\n}")
        self.write("a/2.c", "int *volatile p;\nint main() {\n  return *p;\n}")
        self.write("a/3.cpp", "struct full {};\nint main() {\n  throw full();\n}")
        self.write("a/4.py", "def f(k):\n    return k[9]\nf([])")
        programs = self.document("judge", "a", "--tests", self.write("a.in", SAMPLE), "--dialect", "luogu", *LOW, *NO_SHRINK, code=1)["programs"]
        self.assertEqual((programs[0]["verdict"], programs[0]["printed"]), ("UB", "3\n"))
        for program, cause in zip(programs, [r"line 4, `volatile int x = k\[i\];`: index -1", r"line 3, `return \*p;`: .*null",
                                             "line 3, .*: full", "line 2, .*IndexError"]):
            self.assertRegex(program["cause"], cause)

    def test_every_kind_of_failure_gets_its_line(self):
        self.write("a/1.c", "#include <stdio.h>\nstruct { int k[2], b; } s; volatile int i = 2;\nint main() { s.k[i] = 4; printf(\"%d\", s.b); }")
        self.write("a/2.c", "volatile int n;\nvoid go(void) { volatile char room[99] = {1}; if (!n) go(); n = room[0]; }\nint main() { go(); }")
        self.write("a/3.c", "volatile int on = 1;\nint main() {\n  while (on);\n}")
        self.write("a/4.py", "def go():\n    go()\ngo()")
        self.write("a/5.py", "input()\nwhile True: pass")
        programs = self.programs("a", "--tests", self.write("a.in", SAMPLE), "--dialect", "luogu", "--time-limit", 0.4, "--wall-limit", 30,
                                 "--memory-limit", 32, *LOW, *NO_SHRINK, code=1)
        for program, cause in zip(programs, ["; line 3, .*index 2 out of bounds", "of memory; line 2, .*the stack overflowed in go", "it was at line 3",
                                             "line 2, .*the stack overflowed in go", "it was at line 2"]):
            self.assertRegex(program["cause"], cause)

    def test_a_failure_on_a_second_case_stands(self):
        self.write("a.py", "import sys\nfor i in range(len(sys.stdin.read().split()) // 5): print(3 + i)")
        program = self.judge("a.py", "--tests", self.write("a.in", SAMPLE * 2 + "0\n"), *LOW, *NO_SHRINK, code=1)
        self.assertEqual((program["verdict"], program["dialect"]), ("WA", "hdu"))
        self.assertIn("--dialect luogu would pass it", str(program["notes"]))

    def test_a_one_case_program_that_only_hdu_would_wait_for_is_too_slow_and_not_wrong(self):
        self.write("a.py", "import time\nn = input()[0]\nwhile n == '5' and time.process_time() < 1.1: pass\nprint(3)")
        program = self.judge("a.py", "--tests", self.write("a.in", SAMPLE), "--wall-limit", 30, *LOW, *NO_SHRINK, code=1)
        self.assertEqual((program["verdict"], program["dialect"]), ("TLE", "luogu"))

    def test_a_test_file_is_one_run_under_one_limit(self):
        for name, each in ("leaks.c", "kept = memset(malloc(1 << 20), 1, 1 << 20)"), ("slow.c", "for (clock_t t = clock(); clock() < t + CLOCKS_PER_SEC / 100;)"):
            self.write(f"a/{name}", (PROGRAMS / "common.h").read_text() + "#include <stdlib.h>\n#include <string.h>\n#include <time.h>\nvoid *volatile kept;\n"
                       f'int main(void) {{ while (read_case()) {{ {each}; printf("%d\\n", bfs()); }} }}')
        limits = "--dialect", "hdu", "--time-limit", 0.3, "--wall-limit", 30, "--max-n", 3
        programs = self.programs("a", "--tests", self.write("a.in", "1 1 1\n0\n" * 50 + "0\n"), *limits, *NO_SHRINK, code=1)
        self.assertEqual([(program["verdict"], program["score"]) for program in programs], [("MLE", 0), ("TLE", 0)])
        self.assertEqual([program["verdict"] for program in self.document("suite", "--out", "set", "a", *limits)["programs"]], ["MLE", "TLE"])

    def test_processes_and_files_are_bounded(self):
        self.write("a/files.py", "for i in range(20): open(str(i), 'w').write('x' * 900000)\nprint(3)")
        self.write("a/forks.c", "#include <unistd.h>\nint main() { for (int i = 0; i < 70 && fork(); i++); pause(); }")
        files, forks = self.programs("a", "--tests", self.write("a.in", SAMPLE), "--dialect", "luogu", "--output-limit", 1, "--wall-limit", 30,
                                     "--memory-limit", 2000, *LOW, *NO_SHRINK, code=1)
        self.assertRegex(f"{files['verdict']} {files['cause']}", "OLE wrote more than 8.* of files")
        self.assertRegex(f"{forks['verdict']} {forks['cause']}", "RE ran more than 64 processes")

    def test_a_flood_of_output_leaves_the_report_one_screen(self):
        printed = self.bench("judge", self.write("a.py", "for i in range(5000): print(7)"), *LOW, *NO_SHRINK, code=1).stdout
        self.assertLess(printed.count("\n"), 24)

    def test_an_interrupted_class_keeps_its_finished_results(self):
        self.write("class/a.py", "print(3)")
        self.write("class/b.py", f"import time\nopen('{self.folder}/reached', 'w')\ntime.sleep(99)")
        self.write("class/c.py", "print(3)")
        process = self.start("judge", "class", "--threads", 1, "--no-sandbox", "--tests", self.write("a.in", SAMPLE), "--dialect", "luogu", *LOW, "--wall-limit", 100)
        self.assertIn("PARTIAL: 1 AC, 2 not judged", self.interrupt(process, once=(self.folder / "reached").exists))

    def test_beginners_faults_get_their_cause(self):
        self.write("a/exit.c", (PROGRAMS / "RE_luogu_exit_code.c").read_text())
        shutil.copy(PROGRAMS / "common.h", self.folder / "a")
        self.write("a/wide.cpp", "int main() {}".encode("utf-16"))
        self.write("a/windows.c", "#include <windows.h>")
        for program, (key, words) in zip(self.document("judge", "a", "--shrink-time", 0, code=1)["programs"], [
                ("cause", "return 0"), ("messages", "UTF-16"), ("cause", "only on Windows")]):
            self.assertIn(words, program[key])

    def test_a_timeout_that_does_not_happen_again_is_no_verdict(self):
        self.write("once.c", (PROGRAMS / "common.h").read_text() + f"""#include <sys/stat.h>
            #include <unistd.h>
            int main(void) {{
                while (read_case()) {{
                    if (n == 1 && (mkdir("{self.folder}/slept", 0700) == 0 || mkdir("{self.folder}/again", 0700) == 0)) sleep(60);
                    printf("%d\\n", bfs());
                }} }}""")
        program = self.judge("once.c", "--no-sandbox", "--threads", 1, "--dialect", "hdu", "--wall-limit", 0.5, *LOW, *NO_SHRINK, "--cases", 1)
        self.assertIn("not when it was repeated", program["notes"][0])
        self.assertGreater(program["cases"], 614)

    def test_a_file_that_is_no_program_for_this_machine_is_not_judged(self):
        self.write("broken", b"\x7fELF and nothing more")
        (self.folder / "broken").chmod(0o755)
        self.refuses("not judged", "judge", "broken")

    def test_a_report_never_replaces_a_source(self):
        self.refuses("would replace a.c", "judge", "--html", self.write("a.c", "mine"), PLAIN)
        self.assertEqual(self.read("a.c"), "mine")

    def test_limits_are_options(self):
        deep = PROGRAMS / "AC_hdu_deep_stack.c"
        hog = self.write("a.c", "#include <string.h>\nchar all[8 << 20];\nint main(void) { memset(all, 1, sizeof all); }")
        self.assertEqual(self.judge(deep, "--stack-limit", 1, *LOW, *NO_SHRINK, code=1)["verdict"], "RE")
        self.assertEqual(self.judge(hog, "--memory-limit", 4, *LOW, *NO_SHRINK, code=1)["verdict"], "MLE")

    def test_missing_tools_are_not_the_programs_fault(self):
        result = self.document("judge", PLAIN, code=2, env={"CC": "no-such-cc"})
        self.assertEqual(result["programs"], [])
        self.assertIn("no-such-cc", result["not_judged"][0]["reason"])
        self.refuses("--command", "judge", self.write("class/a.rb", "puts 3"))
        self.refuses("no source in a known language", "judge", "class")
        self.write("notes/.hidden", "")
        self.write("notes/old/a.txt", "")
        self.refuses("no source in a known language", "judge", "notes")
        self.refuses("nowhere", "judge", "nowhere")

    def test_an_existing_set_is_run_and_checked(self):
        self.write("set/1.in", SAMPLE + "0\n")
        self.write("set/1.out", "3\r\n")
        self.assertEqual(self.judge(PLAIN, *LOW, "--tests", "set")["cases"], 1)
        self.write("set/2.in", "1 1 1\n0\n0\n")
        self.write("set/2.ans", "-1\n")
        result = self.document("judge", PLAIN, PROGRAMS / "WA_hdu_same_floor.c", *LOW, *NO_SHRINK, "--tests", "set", code=1)
        self.assertEqual([program["verdict"] for program in result["programs"]], ["AC", "WA"])
        self.assertRegex(result["wrong_tests"][0], "^set/2.ans:1:1")

    def test_an_interrupt_leaves_nothing_behind(self):
        for program in "TLE_hdu_sleeps.c", "AC_hdu_streams.cpp":
            process = self.start("judge", PROGRAMS / program, "--time", 100, "--wall-limit", 100)
            self.interrupt(process, once=lambda: len(self.processes()) > 3 - ("AC" in program))
