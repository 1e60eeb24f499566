"""What the end-to-end tests share. LIFT_BUILD names the build folder."""

import json
import os
import resource
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["LIFT_BUILD"])
BENCH = BUILD / "bin/bench"
PROGRAMS = ROOT / "tests/programs"
IS_SANITIZED = "LIFT_SANITIZE:BOOL=TRUE" in (BUILD / "CMakeCache.txt").read_text()
# The environment in which a plugin takes the time that it says. See tests/solvers/made_up_clock.c.
MADE_UP_CLOCK = {"LD_PRELOAD": str(BUILD / "tests/libmade_up_clock.so"), "ASAN_OPTIONS": "verify_asan_link_order=0"}
HAS_JUDGE = os.environ.get("LIFT_BUILD_JUDGE", "1") == "1"
JUDGE_COMMANDS = ("judge", "suite", "validate")
OMITTED_MESSAGE = "was left out of this build"
SAMPLE = "5 1 5\n3 3 1 2 5\n"


def wrong_solver(fault):
    return BUILD / "tests/wrong" / f"{fault}.so"


def cases_in(text):
    """(N, A, B, jumps) for each case of an input in the canonical form."""
    lines = [[int(word) for word in line.split()] for line in text.splitlines()]
    return [(*header, jumps) for header, jumps in zip(lines[::2], lines[1::2])]


def levels_before_goal(floors, start, goal, jumps):
    """A BFS that shares nothing with the product."""
    level, seen, levels = {start}, {start}, []
    while level and goal not in level:
        levels.append(level)
        level = {f + way * jumps[f - 1] for f in level for way in (1, -1)}
        level = {f for f in level if 1 <= f <= floors} - seen
        seen |= level
    return levels


def fewest_presses(floors, start, goal, jumps):
    levels = levels_before_goal(floors, start, goal, jumps)
    return len(levels) if not levels or any(abs(f - goal) == jumps[f - 1] for f in levels[-1]) else -1


def answers_to(text):
    return "".join(f"{fewest_presses(*case)}\n" for case in cases_in(text))


def limited(kind, amount):
    return lambda: resource.setrlimit(kind, (amount, amount))


class BenchTest(unittest.TestCase):
    """Each test has a folder of its own, and must leave no process and no temporary file."""

    skips_omitted_commands = not HAS_JUDGE

    def setUp(self):
        base = tempfile.TemporaryDirectory()
        self.addCleanup(base.cleanup)
        self.folder, self.temporary = Path(base.name, "work"), Path(base.name, "temporary")
        self.folder.mkdir()
        self.temporary.mkdir()
        self.environment = {**os.environ, "TMPDIR": str(self.temporary), "LIFT_TEST": base.name}

    def tearDown(self):
        self.assertEqual(list(self.temporary.iterdir()), [])
        self.assertEqual(list(self.folder.rglob(".bench-*")), [])
        self.wait_until(lambda: not self.processes(), seconds=3)

    def processes(self):
        mark, found = str(self.temporary.parent).encode(), []  # in TMPDIR, or in LIFT_TEST if a test sets that
        for path in Path("/proc").glob("[0-9]*/environ"):
            try:
                found += [path.parent.name] * (mark in path.read_bytes())
            except OSError:
                pass
        return found

    def wait_until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            self.assertLess(time.monotonic(), deadline, "waited in vain")
            time.sleep(0.01)

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return name

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def run_program(self, *words, code=0, text="", env=None, stdout=subprocess.PIPE, **options):
        done = subprocess.run([str(word) for word in words], input=text, cwd=self.folder,
                              env={**self.environment, **(env or {})}, stdout=stdout,
                              stderr=subprocess.PIPE, encoding="utf-8", timeout=500, **options)
        if self.skips_omitted_commands and OMITTED_MESSAGE in done.stderr:
            self.skipTest("needs the judge")
        self.assertIn(done.returncode, code if isinstance(code, tuple) else (code,), f"{words}\n{done.stdout}\n{done.stderr}"[-4000:])
        return done

    def bench(self, *words, **options):
        return self.run_program(BENCH, *words, **options)

    def document(self, *words, **options):
        printed = self.bench(*words, "--format", "json", **options).stdout
        return json.loads(printed, parse_constant=self.fail)

    def refuses(self, message, *words, **options):
        self.assertRegex(self.bench(*words, code=2, **options).stderr, message)

    def start(self, *words, **options):
        if self.skips_omitted_commands and words and words[0] in JUDGE_COMMANDS:
            self.skipTest("needs the judge")
        process = subprocess.Popen([str(word) for word in (BENCH, *words)], cwd=self.folder,
                                   env=self.environment, stdin=subprocess.PIPE, encoding="utf-8",
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def interrupt(self, process, once):
        self.wait_until(once)
        process.send_signal(signal.SIGINT)
        printed = process.communicate(timeout=20)
        self.assertEqual(process.returncode, 130, printed)
        return "".join(printed)

    def wrapper(self, file, **macros):
        """A plugin that wraps a built-in solver. See tests/solvers/wrapper.c."""
        self.run_program("cc", "-fPIC", "-shared", "-I", ROOT / "solvers", "-o", file,
                         *(f"-D{name}={value}" for name, value in macros.items()),
                         ROOT / "tests/solvers/wrapper.c")
        return file
