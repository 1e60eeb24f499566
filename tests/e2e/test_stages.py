"""What a program meets does not depend on its budget, its language or the machine."""

import re

from harness import PROGRAMS, ROOT, SAMPLE
from judging import LOW, NO_SHRINK, WHOLE_SHRINK, JudgeTest, needs

COMMON = (PROGRAMS / "common.h").read_text()
RIGHT_PYTHON = """
import os, sys
n, a, b, *k = map(int, open(0).read().split()[:203])
presses, waiting = {a: 0}, [a]
for here in waiting:
    for landing in here + k[here - 1], here - k[here - 1]:
        if 1 <= landing <= n and landing not in presses:
            presses[landing] = presses[here] + 1
            waiting.append(landing)
"""


class Stages(JudgeTest):
    def test_a_one_case_script_meets_every_case_of_a_many_case_test(self):
        tests = self.write("a.in", "2 1 2\n1 1\n" * 40 + "3 1 3\n1 1 1\n0\n")
        self.write("a.py", RIGHT_PYTHON + "print(presses.get(b, -1))")
        self.write("b.py", "print(1)")
        self.assertEqual(self.judge("a.py", *LOW, "--tests", tests)["cases"], 41)
        self.assertEqual(self.judge("b.py", "--tests", tests, *LOW, *NO_SHRINK, code=1)["counterexample"], "3 1 3\n1 1 1\n")

    def test_the_least_budget_still_reaches_the_sanitizers(self):
        self.write("a.c", COMMON + 'volatile int big = 2147483647;\nint main(void) { while (read_case()) printf("%d\\n", (big += n, bfs())); }')
        for budget in ("--cases", 1), ("--time", 0.01):
            program = self.judge("a.c", *LOW, *budget, *NO_SHRINK, code=1)
            self.assertEqual(program["verdict"], "UB")

    def test_a_count_is_made_up_with_random_cases(self):
        log = self.folder / "log"
        self.write("a.c", COMMON + f"""int main(void) {{
            for (FILE *log = fopen("{log}", "a"); read_case(); printf("%d\\n", bfs()), fputc(10, log))
                for (int i = -2; i <= n; i++) fprintf(log, "%d ", i < 1 ? (int[]){{n, a, b}}[i + 2] : k[i]); }}""")
        self.run_program("cc", "-o", "logs", "a.c")

        def met(count):
            log.write_text("")
            program = self.judge("logs", "--no-sandbox", "--threads", 1, "--max-n", 20, "--cases", count)
            return program, set(log.read_text().splitlines())

        (least, fixed), (counted, more) = met(1), met(9000)
        self.assertEqual(sum(int(case.split()[0]) <= 3 for case in fixed), 614)
        self.assertGreater(least["cases"], 614 + 600)
        self.assertEqual((counted["cases"], counted["searched_cases"]), (9000, 0))
        self.assertLess(fixed, more)
        self.assertGreater(len(more - fixed), (9000 - least["cases"]) / 2)  # some small ones come twice

    def test_the_cores_do_not_change_a_finding(self):
        found = [self.judge(PROGRAMS / "WA_luogu_bounded_by_b.c", "--threads", threads, *LOW, *NO_SHRINK, code=1)
                 for threads in (1, 5)]
        self.assertEqual(*[(program["counterexample"], program["cases"]) for program in found])

    def test_a_program_too_slow_for_the_fixed_stages_is_not_judged(self):
        # Sleep counts against the cap as CPU time does.
        self.write("slow.c", COMMON + '#include <unistd.h>\nint main(void) { read_case(); usleep(100000); printf("%d\\n", bfs()); }')
        result = self.document("judge", "slow.c", "--dialect", "luogu", "--time-limit", 0.15, "--threads", 1,
                               env=self.build_virtual_clock(), code=2)
        self.assertEqual(result["programs"], [])
        self.assertRegex(result["not_judged"][0]["reason"], "too slow.*10 s of CPU")

    def test_the_time_limit_is_for_one_case_and_not_for_a_batch(self):
        # 16 of the tiny cases take 20 ms each, so a batch of all of them exceeds the limit three times over.
        self.write("a.c", COMMON + """void spend_cpu_time(long nanoseconds);
            int main(void) {
                while (read_case()) {
                    if (n == 3 && a == 1 && b == 3 && k[1] == 1) spend_cpu_time(20000000);
                    printf("%d\\n", bfs());
                } }""")
        env = self.build_virtual_clock()
        self.run_program(*env["CC"].split(), "-o", "slow", "a.c")
        program = self.judge("slow", "--max-n", 3, "--time-limit", 0.1, "--threads", 1, "--cases", 1, env=env)
        self.assertEqual(program["verdict"], "AC")
        self.assertGreaterEqual(program["cases"], 614)
        self.assertEqual(self.judge("slow", "--max-n", 3, "--time-limit", 0.019, "--threads", 1, *NO_SHRINK, env=env, code=1)["verdict"], "TLE")

    def test_a_script_may_end_its_process(self):
        self.write("exits.py", RIGHT_PYTHON + "print(presses.get(b, -1), flush=True)\nos._exit(0)")
        self.assertGreater(self.judge("exits.py", "--max-n", 2, "--cases", 1)["cases"], 38)

    def test_a_one_case_script_whose_every_move_crashes_is_told_by_its_dialect(self):
        self.write("a.py", RIGHT_PYTHON.replace("1 <= landing <= n and ", "") + "print(presses.get(b, -1))")
        program = self.judge("a.py", *LOW, *WHOLE_SHRINK, code=1)
        self.assertEqual((program["verdict"], program["dialect"], program["counterexample"]), ("RE", "luogu", "1 1 1\n1\n"))

    @needs("javac")
    def test_a_java_program_may_end_with_exit(self):
        """One JVM then still answers every case. A verdict would not show this, since it is the same with a JVM for each."""
        self.write("Main.java", """public class Main { public static void main(String[] words) {
            System.out.print(new java.util.Scanner(System.in).nextInt());
            System.exit(0); } }""")
        said = self.run_program("javac", "-J-XX:TieredStopAtLevel=1", "-version", "-d", ".", "Main.java",
                                ROOT / "bench/judge/program/runtime/ManyCases.java")
        if int(re.search(r"javac (\d+)", said.stdout + said.stderr)[1]) > 17:
            self.skipTest("from Java 18 on, an exit cannot be caught")
        self.assertEqual(self.run_program("java", "-cp", ".", "ManyCases", ".", "Main", text=SAMPLE + "1 1 1\n0\n0\n").stdout, "5\n1\n")
