"""Signals, profilers, other compilers, and file systems in unusual states."""

import os
import re
import resource
import shutil
import signal
import unittest

from harness import BENCH, ROOT, BenchTest, limited

EXAMPLE = (ROOT / "examples/plugin.c").read_text()
SIGNAL_ON_FIRST_CALL = """#include <lift.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
static size_t get_bytes(uint32_t floors) { return lift_solver_find("queue")->scratch_bytes(floors); }
static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch) {
    static int call_count;
    if (call_count++ == 0) kill(getppid(), SIGNAL);
    fprintf(stderr, "floors=%u\\n", cases->floors);
    lift_solver_find("queue")->solve(cases, count, answers, scratch);
}
const lift_solver lift_plugin = {LIFT_ABI, "mine", "", 0, get_bytes, solve};
"""


class Signals(BenchTest):
    def test_no_slice_starts_after_a_signal(self):
        self.write("mine.c", SIGNAL_ON_FIRST_CALL)
        for number in signal.SIGINT, signal.SIGTERM:
            with self.subTest(number.name):
                plugin = f"mine.c,CFLAGS=-DSIGNAL={number.value}"
                done = self.bench("--plugin", plugin, "--solver", "mine", "--n", "2e5", "--cases", 900, code=130)
                # At this size a slice is one call, after a warm-up call in a small building.
                self.assertLessEqual(done.stderr.count("floors=200000\n"), 1)

    def test_an_earlier_report_does_not_make_a_command_ignore_signals(self):
        self.write("run.json", self.bench("--cases", 9, "--junit", "report.xml", "--format", "json").stdout)
        process = self.start("--input", "-", "--junit", "report.xml")
        self.wait_until(lambda: "unfinished" in self.read("report.xml"))
        process.terminate()
        self.assertEqual(process.wait(), -signal.SIGTERM)


class FileSystem(BenchTest):
    def test_a_full_disk_leaves_no_earlier_pass(self):
        reports = "--junit", "report.xml", "--html", "report.html"
        self.bench("--cases", 9, *reports)
        self.refuses("cannot write", "--cases", 9, *reports, preexec_fn=limited(resource.RLIMIT_FSIZE, 100))
        self.assertEqual((self.read("report.xml"), self.read("report.html")), ("", ""))

    def test_a_plugin_loads_in_a_deleted_working_directory(self):
        for plugin in self.folder / self.wrapper("mine.so"), ROOT / "examples/plugin.c":
            script = 'mkdir deleted && cd deleted && rmdir ../deleted && exec "$@"'
            done = self.run_program("sh", "-c", script, "sh", BENCH, "--cases", 9, "--plugin", plugin)
            self.assertIn("PASS: 9 cases", done.stdout)


class Tools(BenchTest):
    def get_cause(self, plugin, **options):
        result = self.document("fuzz", "--plugin", plugin, "--cases", 50, "--shrink-time", 0, code=1, **options)
        return result["failures"][0]["cause"]

    def test_the_valgrind_recipe_profiles_the_plugin(self):
        manual = (ROOT / "docs/tuning.md").read_text()
        profiler = re.search(r"`(valgrind [^`]*)`", manual)[1].split()
        command = BENCH, "--plugin", self.write("mine.c", EXAMPLE), "--profile", "mine", "--time", 0.2, "--cases", 900
        pid = re.search(r"in process (\d+)", self.run_program(*profiler, *command).stdout)[1]
        self.assertRegex(self.read(f"callgrind.out.{pid}"), r"(?m)^c?f[il]=.*mine\.c$")

    @unittest.skipUnless(shutil.which("clang-22"), "needs clang-22")
    def test_a_finding_has_its_line_without_llvm_symbolizer(self):
        crashing = "#include <stdlib.h>\n" + EXAMPLE.replace("return presses[c.to];", "abort();")
        line = crashing[: crashing.index("abort();")].count("\n") + 1
        (self.folder / "bin").mkdir()
        for tool in "clang-22", "ld", "addr2line":
            (self.folder / "bin" / tool).symlink_to(shutil.which(tool))
        cause = self.get_cause(self.write("mine.c", crashing) + ",CC=clang-22", env={"PATH": str(self.folder / "bin")})
        self.assertIn(f"mine.c:{line}", cause)

    @unittest.skipUnless(shutil.which("rustc"), "needs rustc")
    def test_a_rust_panic_gives_its_message(self):
        source = (ROOT / "examples/plugin.rs").read_text().replace("head += 1;", 'head += 1; assert!(head < 3, "far");')
        self.assertRegex(self.get_cause(self.write("mine.rs", source)), r"mine\.rs:\d+, .*: far$")

    def test_the_header_and_the_example_build_with_older_standards(self):
        flags = "-fsyntax-only", "-pedantic-errors", f"-I{ROOT}/solvers"
        self.run_program("cc", "-std=c99", *flags, ROOT / "examples/plugin.c")
        self.run_program("c++", "-std=c++11", *flags, "-x", "c++", ROOT / "solvers/lift.h")
        self.run_program("c++", "-std=c++17", *flags, ROOT / "examples/plugin.cpp")

    def test_the_scripts_reject_an_old_toolchain_and_install_nothing(self):
        for name, body in ("cc", "exit 1"), ("cmake", "echo cmake version 3.25.1"), ("apt-get", "touch installed"):
            (self.folder / self.write(f"bin/{name}", f"#!/bin/sh\n{body}\n")).chmod(0o755)
        environment = {"PATH": f"{self.folder}/bin:{os.environ['PATH']}", "CC": "cc"}
        done = self.run_program(ROOT / "scripts/bench", env=environment, code=2)
        self.assertRegex(done.stderr, r"(?s)needs GCC 16 or clang 22.*needs CMake 4\.4, and found 3\.25\.1")
        self.assertFalse((self.folder / "installed").exists())
