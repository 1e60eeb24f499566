"""The sandbox and a program's files. Every target of a forbidden act is made by the test."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

from harness import BENCH, ROOT, SAMPLE
from judging import LOW, NO_SHRINK, JudgeTest

SOURCES = ROOT / "tests/sandbox"
IN_C = '#include <stdio.h>\n#include <stdlib.h>\nint main(void) { int n = 0; %s; return 0; }\n'
ECHO = 'if (scanf("%d", &n) == 1) puts(n == 5 ? "3" : "0")'
IN_JAVA = "import java.io.*; public class Main { public static void main(String[] a) throws Exception { %s; } }"


class SampleTest(JudgeTest):
    def judge(self, *words, **options):
        self.write("sample.in", SAMPLE)
        return super().judge(*words, "--tests", "sample.in", "--dialect", "luogu", *LOW, *NO_SHRINK, **options)


class Sandbox(SampleTest):
    def setUp(self):
        super().setUp()
        self.secret = self.folder / self.write("private/secret", "3\n")

    def listener(self, family, address):
        made = socket.socket(family)
        self.addCleanup(made.close)
        made.bind(address)
        made.listen()
        made.setblocking(False)
        return made

    def test_each_forbidden_act_is_stopped_and_reported(self):
        victim = subprocess.Popen(["sleep", "100"])
        self.addCleanup(victim.wait)
        self.addCleanup(victim.kill)
        port = self.listener(socket.AF_INET, ("127.0.0.1", 0))
        local = self.listener(socket.AF_UNIX, str(self.folder / "socket"))
        targets = {"SECRET": f'"{self.secret}"', "OUTSIDE": f'"{self.secret.parent}"', "VICTIM": victim.pid,
                   "LISTENER": f'"{local.getsockname()}"', "PORT": port.getsockname()[1]}
        self.write("intruder.c", "#define _GNU_SOURCE\n"
                   + "".join(f"#define {name} {value}\n" for name, value in targets.items())
                   + (SOURCES / "intruder.c").read_text())
        before = self.secret.stat()
        program = self.judge("intruder.c")
        for act in (f"read {self.secret},", f"write {self.secret},", f"write {self.secret.parent}/new",
                    f"attributes of {self.secret}", "open a socket", "signal a process outside", "ptrace",
                    f"read /proc/{victim.pid}/environ"):
            self.assertIn(act, "\n".join(program["notes"]))
        self.assertEqual(["--allow" in note for note in program["notes"]], [" to read " in note for note in program["notes"]])
        self.assertEqual(self.secret.stat().st_ctime_ns, before.st_ctime_ns)
        self.assertEqual((list(self.secret.parent.iterdir()), self.secret.read_text()), ([self.secret], "3\n"))
        self.assertIsNone(victim.poll())
        for listener in port, local:
            self.assertRaises(BlockingIOError, listener.accept)

    def test_a_program_keeps_its_own_processes_and_folder(self):
        self.assertEqual(self.judge(SOURCES / "own_business.c")["notes"], [])
        self.assertIn("signal 6", self.judge(self.write("a.c", IN_C % "abort()"), code=1)["cause"])

    def test_allow_and_no_sandbox_open_a_file_and_stay_in_the_rerun_line(self):
        self.write("a.py", f"print(open('{self.secret}').read(), end='')")
        program = self.judge("a.py", code=1)
        self.assertEqual(program["verdict"], "RE")
        self.assertRegex(program["notes"][0], "read .*private/secret.*--allow")
        self.write("wrong.py", "print(4)")
        for option in ["--allow", "private"], ["--no-sandbox"]:
            self.judge("a.py", *option)
            printed = self.bench("judge", "wrong.py", "--dialect", "luogu", *LOW, *NO_SHRINK, *option, code=1).stdout
            self.assertIn(" ".join(option), printed.split("Run it again: ")[1])
        self.refuses("--allow.*nowhere", "judge", "a.py", "--allow", "nowhere")

    def test_a_program_cannot_read_the_submission_beside_it(self):
        other = self.folder / self.write("class/b.py", "print(3)")
        self.judge(self.write("class/a.py", f"exec(open('{other}').read())"), code=1)
        self.judge("--command", f"{self.environment['PYTHON']} {{}}", "class/a.py", code=1)
        self.judge("--command", f"{self.environment['PYTHON']} {{}}", "class/b.py")

    def test_a_compiler_reads_only_the_source_and_its_headers(self):
        self.write("class/own.h", "3\n")
        self.write("class/other.c", "3\n")
        (self.folder / "class/linked.h").symlink_to(self.secret)
        for included, verdict in ("own.h", "AC"), ("other.c", "CE"), ("linked.h", "CE"), (self.secret, "CE"):
            self.write("class/a.c", IN_C % f'printf("%d\\n",\n#include "{included}"\n)')
            self.assertEqual(self.judge("class/a.c", code=int(verdict != "AC"))["verdict"], verdict)
        self.judge("class/a.c", "--allow", "private")
        self.judge("class/a.c", "--no-sandbox")

    def test_an_output_file_is_no_way_to_read_another(self):
        self.write("a.py", "import os\nopen('a.in')\nopen('a.out', 'w')\nos.remove('a.out')\n"
                           f"os.symlink('{self.secret}', 'a.out')")
        self.assertEqual(self.judge("a.py", code=1)["verdict"], "WA")

    def test_the_environment_is_the_judges(self):
        self.write("a.py", "import os\nprint(3 * ('ONLINE_JUDGE' in os.environ) * ('TOKEN' not in os.environ))")
        self.write("a.c", IN_C % 'puts(getenv("ONLINE_JUDGE") && !getenv("TOKEN") ? "3" : "0")')
        for name in "a.py", "a.c":
            self.judge(name, env={"TOKEN": "mine"})

    def test_runtimes_work_with_nothing_to_report(self):
        self.run_program(self.environment["PYTHON"], "-m", "venv", "--without-pip", "venv")
        packages, = self.folder.glob("venv/lib/*/site-packages")
        (packages / "answer.py").write_text("print(3)")
        self.run_program("cc", "-fsanitize=address", "-o", "sanitized", self.write("a.c", IN_C % ECHO))
        for tool, *words in [("cc", "sanitized"), ("cc", "a.c"), ("python3", self.write("a.py", "import answer")),
                             ("javac", self.write("Main.java", IN_JAVA % "System.out.println(3)")),
                             ("node", "--command", "node {}", self.write("a.js", "console.log(3)"))]:
            with self.subTest(words):
                if not shutil.which(tool) and "CI" not in os.environ:
                    self.skipTest(f"no {tool}")
                program = self.judge(*words, env={"PYTHON": str(self.folder / "venv/bin/python")})
                self.assertEqual([note for note in program["notes"] if "sandbox" in note], [])

    def test_nothing_outlives_a_run(self):
        mark = f"left-by-{os.getpid()}"
        self.write("a.py", "import os, sys\nprint(3, flush=True)\nif os.fork() == 0:\n os.setsid()\n"
                           f" os.execv(sys.executable, ['{mark}', '-c', 'import time; time.sleep(60)'])\n"
                           "import time; time.sleep(0.1)")
        self.judge("a.py")
        for path in Path("/proc").glob("[0-9]*/cmdline"):
            try:
                self.assertNotIn(mark.encode(), path.read_bytes())
            except OSError:
                pass

    def test_a_kernel_without_landlock_is_refused(self):
        self.run_program("cc", "-o", "old_kernel", SOURCES / "old_kernel.c", "-lseccomp")
        words = "./old_kernel", BENCH, "judge", self.write("a.py", "print(3)"), *LOW, "--tests", self.write("a.in", SAMPLE)
        self.assertIn("--no-sandbox", self.run_program(*words, code=2).stderr)
        self.run_program(*words, "--no-sandbox")


class Files(SampleTest):
    def test_a_contests_files_are_found_by_watching(self):
        in_c = 'freopen("%s", "r", stdin); freopen("%s", "w", stdout); '
        in_python = "n = open('./%s').read()[0]\nprint('debug')\nopen('%s', 'w').write('3\\n' * (n == '5'))"
        for files in ["P1135.in", "P1135.out"], ["input.txt", "output.txt"]:
            for name, source in ("a.c", IN_C % (in_c % tuple(files) + ECHO)), ("a.py", in_python % tuple(files)):
                for option in [], ["--no-sandbox"]:
                    with self.subTest(name=name, files=files, option=option):
                        self.assertEqual(self.judge(self.write(name, source), *option)["files"], files)

    def test_a_forgotten_file_is_named(self):
        for name, source in [("a.c", IN_C % f'freopen("in.txt", "r", stdin); {ECHO}'),
                             ("a.py", "open('in.txt').read()\nprint(3)")]:
            program = self.judge(self.write(name, source), code=1)
            self.assertIn("reads in.txt", program["cause"])

    def test_answers_written_aside_are_wrong(self):
        for name, source in [("a.c", IN_C % 'scanf("%d", &n); puts("42"); fputs("3\\n", fopen("result.txt", "w"))'),
                             ("a.py", "input()\nprint(3, file=open('lift.out', 'w'))")]:
            program = self.judge(self.write(name, source), code=1)
            self.assertEqual((program["verdict"], program["files"]), ("WA", []))

    def test_logs_are_ignored_and_gone_by_the_next_run(self):
        self.write("more/1.in", SAMPLE)
        self.write("more/2.in", SAMPLE)
        for name, source in [
                ("a.c", IN_C % f'freopen("error.txt", "w", stderr); fputs("x", stderr); {ECHO}'),
                ("b.c", IN_C % f'if (fopen("trace.log", "r")) return 3; fopen("trace.log", "w"); {ECHO}'),
                ("a.py", "import sys\nsys.stderr = open('error.txt', 'w')\ninput()\nprint(3)"),
                ("b.py", "import os\nos.mkdir('logs')\nopen('logs/trace.log', 'x')\ninput()\nprint(3)")]:
            self.assertEqual(self.judge(self.write(name, source), "--tests", "more")["files"], [])
