import shutil
from pathlib import Path

from harness import PROGRAMS, ROOT, SAMPLE
from judging import LOW, NO_SHRINK, JudgeTest, needs

ONE_CASE = ("while (scanf", "if (scanf")
WITH_STD = ("<stdio.h>", "<cstdio>\n#include <stdio.h>\nusing namespace std;")
VISUAL = ("#include <stdio.h>\n#include <string.h>", '#include "stdafx.h"', "scanf", "scanf_s",
          "int main(void)", "int _tmain(int count, _TCHAR *words[])")
VOID_MAIN = ("int main", "void main", "    return 0;\n", "")
INT64 = ("int answer", "__int64 answer", '"%d\\n"', '"%I64d\\n"')
TOO_LOW = ("<= floors", "< floors")


class LanguageTest(JudgeTest):
    def variant(self, name, *changes, start="", encoding="utf-8"):
        """The right program in that file's language, with each pair of changes made."""
        text = (ROOT / "tests/languages/lift").with_suffix(Path(name).suffix.replace("cpp", "c")).read_text()
        for old, new in zip(changes[::2], changes[1::2]):
            self.assertIn(old, text)
            text = text.replace(old, new)
        return self.write(name, (start + text).encode(encoding))

    def judge(self, verdicts, *paths, **options):
        """Judges on two cases, and checks the verdicts."""
        self.write("set/1.in", SAMPLE + "2 1 2\n0 0\n0\n")
        programs = self.document("judge", *paths, "--tests", "set", *LOW, *NO_SHRINK,
                                 code=int(set(verdicts.split()) != {"AC"}), **options)["programs"]
        self.assertEqual([program["verdict"] for program in programs], verdicts.split(), programs)
        return programs


class Recipes(LanguageTest):
    def test_standards_are_tried_in_order(self):
        optional = ("<string.h>", "<string.h>\n#include <optional>", "int answer", "std::optional<int> answer",
                    ", answer", ", *answer")
        bits = ("<string.h>", "<string.h>\n#include <bit>", "presses[goal]", "presses[goal] + std::popcount(0U)")
        programs = self.judge(
            "AC AC AC AC AC AC AC",
            self.variant("a.cpp", *WITH_STD, "waiting", "byte", start="#include <cstddef>\n"), self.variant("b.cpp", *optional),
            self.variant("c.cpp", *bits), self.variant("d.cpp", "waiting", "constexpr"),
            self.variant("e.c", "int search", "search", start="typedef int bool;\n"),
            self.variant("f.c", *WITH_STD), self.variant("g.c", "== 3", "== 3 && true"))
        self.assertEqual([program["recipe"].split(",")[0] for program in programs],
                         ["C++14", "C++17", "C++20", "C++98", "C99", "C++14", "C++14"])
        self.assertNotIn("built as", str(programs[0]["notes"]))
        self.assertIn("It was built as C++17.", programs[1]["notes"])

    def test_windows_habits_pass_on_hdu_and_get_their_fix_on_luogu(self):
        # Each program has several habits. tests/unit/recipe_test.c takes them one by one.
        habits = [((*VISUAL, *INT64, "waiting", "index", "return 0", "return __min(0, 1)"),
                   ("remove stdafx.h", "write scanf for", "write long long", "write %lld", "rename index", "min for __min")),
                  (("<string.h>", "<string.h>\n#include <unistd.h>\n#include <conio.h>\n#include <Windows.h>", "waiting", "link",
                    "    return 0;", "getch();    return 0;", *VOID_MAIN), ("conio.h", "windows.h", "write int main", "rename link"))]
        habits = [(extension, *habit) for extension in ("c", "cpp") for habit in habits]
        many = [self.variant(f"{i}.{extension}", *changes) for i, (extension, changes, _) in enumerate(habits)]
        one = [self.variant(f"one{i}.{extension}", *ONE_CASE, *changes) for i, (extension, changes, _) in enumerate(habits[:2])]
        programs = self.judge("AC AC AC AC CE CE", *many, *one)
        for on_hdu in programs[:len(many)]:
            self.assertEqual(on_hdu["dialect"], "hdu")
            self.assertIn("with help for", on_hdu["recipe"])
        for on_luogu, (_, _, fixes) in zip(programs[len(many):], habits):
            for fix in fixes:
                self.assertRegex(on_luogu["cause"], f"luogu would not build it: .*{fix}")
            self.assertGreater(on_luogu["cases"], 0)
            self.assertEqual(on_luogu["score"], 0)

    def test_a_forgotten_header_is_named(self):
        forgetful = ("<stdio.h>", "<new>\n#include <stdio.h>", "#include <string.h>", "")
        _, one = self.judge("AC CE", self.variant("a.cpp", *forgetful), self.variant("b.cpp", *forgetful, *ONE_CASE))
        self.assertIn("add #include <string.h>", one["cause"])

    def test_headers_that_older_libraries_included_are_supplied(self):
        program, = self.judge("CE", PROGRAMS / "recipes/CE_luogu_missing_headers.cpp")
        self.assertEqual(program["cases"], 2)
        self.assertRegex(program["cause"], "^no fault found, but luogu .*<algorithm>.*<numeric>")

    def test_c23_is_tested_and_named(self):
        deduced = ("int answer = search();", "int *copy = __builtin_malloc(4); auto half = 0.5; int class = 2, answer = search() * half * class;")
        programs = self.judge("CE CE WA", PROGRAMS / "recipes/CE_luogu_c23.c", self.variant("a.c", *deduced), self.variant("b.c", *deduced, *TOO_LOW))
        self.assertEqual([program["recipe"] for program in programs], ["C23"] * 3)
        for program in programs[:2]:
            self.assertRegex(program["cause"], "^no fault found, but .* it: it needs C23, so rewrite it in C99$")

    def test_the_helps_of_a_failed_standard_are_dropped(self):
        program, = self.judge("AC", self.variant("a.c", *ONE_CASE, start='#include <assert.h>\nstatic_assert(sizeof(int) > 1, "");\n#include <stdalign.h>\n'
                                                                         "#include <time.h>\nint now(struct timespec *t) { return timespec_get(t, TIME_UTC); }\n"))
        self.assertEqual(program["recipe"], "C11")

    def test_what_builds_with_help_shows_its_real_faults(self):
        wrong, undefined = self.judge("WA UB", self.variant("a.cpp", *ONE_CASE, *VISUAL, *TOO_LOW),
                                      self.variant("b.cpp", *VISUAL, "to >= 1 &&", "presses[to] != -7 && to >= 1 &&",
                                                   "presses[201]", "presses[6]"))
        self.assertIn("Nor would luogu build it", str(wrong["notes"]))
        self.assertIn("scanf_s", undefined["recipe"])

    def test_harmless_habits_pass_everywhere(self):
        pause = ("<string.h>", "<string.h>\n#include <stdlib.h>", "return 0", 'system("pause"); return 0')
        programs = self.judge(
            "AC AC AC AC", self.variant("b.c", *ONE_CASE, *pause),
            self.variant("c.cpp", *ONE_CASE, start="#pragma GCC optimize(2)\n"),
            self.variant("d.c", *ONE_CASE, start="// scanf_s, __int64, %I64d, void main, 电梯\n", encoding="gbk"),
            self.variant("e.py", start="# 电梯\n", encoding="gbk"))
        self.assertIn("remove #pragma GCC optimize", str(programs[1]["notes"]))
        self.assertEqual(programs[2]["recipe"], "C99")

    def test_a_missing_return_fails_with_its_line(self):
        path = self.write("a.cpp", '#include <cstdio>\nint say() { puts("3"); }\nint main() { say(); }')
        program, = self.programs(path, "--tests", self.write("a.in", SAMPLE), "--dialect", "luogu", *LOW, *NO_SHRINK, code=1)
        self.assertRegex(program["cause"], "line 2, `int say.*without returning")

    def test_luogu_refuses_what_its_gcc_does(self):
        _, untyped, undeclared = self.judge("AC CE CE", self.variant("a.c", "int main", "main"), self.variant("b.c", *ONE_CASE, "int main", "main"),
                                            self.variant("c.c", *ONE_CASE, "#include <string.h>", ""))
        self.assertIn("give main and every other function a type", untyped["cause"])
        self.assertIn("#include the header", undeclared["cause"])

    def test_luogu_gives_a_script_no_extra_time(self):
        limits = [self.judge("AC", self.variant("a.py"), "--dialect", "luogu")[0]["time_limit"],
                  self.judge("WA", self.variant("a.py"), "--dialect", "hdu")[0]["time_limit"]]
        self.assertEqual(limits, [1, 2])

    def test_a_quoted_phrase_is_no_trouble_of_the_machines(self):
        self.write("own.h", 'char *said = "File too large" 1;')
        programs = self.judge("CE CE CE", self.write("a.c", 'int main() { puts("out of memory") return 1; }'), self.write("b.c", '#include "own.h"'),
                              self.write("c.py", 'print("No space left on device" 1)'))
        for program in programs:
            self.assertRegex(program["cause"], r"does not compile with .*\d\.\d")

    def test_a_compiler_outside_the_path_brings_its_libraries(self):
        self.write("own/lib/own.c", "int own(void) { return 0; }")
        self.run_program("cc", "-shared", "-fPIC", "-o", "own/lib/libown.so", "own/lib/own.c")
        self.write("own/bin/cc", f'#!/bin/sh\nexec cc "$@" -L{self.folder}/own/lib -Wl,-rpath,{self.folder}/own/lib -lown\n')
        (self.folder / "own/bin/cc").chmod(0o755)
        self.judge("AC", self.variant("work/a.c", "return 0", "return own()", start="int own(void);\n"), env={"CC": str(self.folder / "own/bin/cc")})

    def write_script(self, name, command):
        path = self.folder / self.write(name, f"#!/bin/sh\n{command}\n")
        path.chmod(0o755)
        return str(path)

    def test_a_wrapper_brings_the_prefix_of_its_compiler_and_nothing_else(self):
        home = self.folder / "home"
        prefix, secret = home / "toolchain", self.folder / self.write("home/secret.h", "#include <stdio.h>\n")
        self.write("home/toolchain/headers/zero.h", "int get_zero(void);\n")
        self.write("home/toolchain/libraries/zero.c", "int get_zero(void) { return 0; }")
        self.run_program("cc", "-shared", "-fPIC", "-o", prefix / "libraries/libzero.so", prefix / "libraries/zero.c")
        # HOME and the root directory are on its search paths too.
        driver = self.write_script("home/toolchain/driver", f'exec cc -isystem {prefix}/headers -B{prefix}/libraries -I{home} -I/ "$@" '
                                                            f"-L{prefix}/libraries -Wl,-rpath,{prefix}/libraries -lzero")
        env = {"CC": self.write_script("wrapper/cc", f'exec {driver} "$@"'), "HOME": str(home)}
        correct, rejected = self.judge("AC CE", self.variant("work/a.c", "return 0", "return get_zero()", start="#include <zero.h>\n"),
                                       self.variant("work/b.c", "<stdio.h>", f"<{secret}>"), env=env)
        self.assertEqual(correct["notes"], [])
        self.assertGreater(correct["sanitized_cases"], 0)
        self.assertIn("secret.h: Permission denied", rejected["messages"])

    @needs("clang-22")
    def test_a_crash_in_a_clang_build_has_its_line_without_llvm_symbolizer_on_path(self):
        for tool in "ld", "addr2line":
            (self.folder / tool).symlink_to(shutil.which(tool))
        path = self.write("a.c", "#include <stdlib.h>\nint main(void) {\n  abort();\n}\n")
        program, = self.judge("RE", path, "--dialect", "luogu", env={"CC": shutil.which("clang-22"), "PATH": str(self.folder)})
        self.assertIn("line 3, `abort();`", program["cause"])

    @needs("ccache")
    def test_ccache_runs_the_compiler_as_a_prefix_and_as_a_link(self):
        (self.folder / "links").mkdir()
        (self.folder / "links/cc").symlink_to(shutil.which("ccache"))
        for compiler in "ccache cc", str(self.folder / "links/cc"):
            program, = self.judge("AC", self.variant("a.c"), env={"CC": compiler, "CCACHE_DIR": str(self.folder / "cache")})
            self.assertEqual(program["notes"], [])

    def test_the_compiler_reads_only_copies_and_the_checking_build_has_fixed_addresses(self):
        self.write("bin/cc", '#!/bin/sh\ncase "$*" in *" ./a.c"*|*" a.c"*) exit 1;; *fsanitize=address*) case "$*" in *-no-pie*) ;; *) exit 1;; esac;; esac\nexec cc "$@"\n')
        (self.folder / "bin/cc").chmod(0o755)
        self.write("own.h", "#include <stdio.h>\n")
        program, = self.judge("AC", self.variant("a.c", "<stdio.h>", '"own.h"'), env={"CC": str(self.folder / "bin/cc")})
        self.assertGreater(program["sanitized_cases"], 0)

    def test_a_program_that_builds_nowhere_shows_its_own_error_after_few_tries(self):
        # A try of another standard would give fewer errors, and so be the one that is shown.
        self.write("cxx", '#!/bin/sh\ncase "$*" in *gnu++*) echo unwanted; exit 1;; esac\nexec c++ "$@"\n')
        (self.folder / "cxx").chmod(0o755)
        program, = self.judge("CE", self.variant("a.cpp", *VISUAL, "search();", "search()"),
                              env={"CXX": str(self.folder / "cxx")})
        self.assertRegex(program["messages"], "a.cpp.*expected")
        self.assertNotIn("stdafx", program["messages"])
        self.assertNotIn("recipe", program)

    def test_the_users_options_reach_the_source_alone(self):
        program, = self.judge("AC", self.variant("a.cpp", "#include <string.h>", "static_assert(__cplusplus == 201703);"),
                              env={"CXX": "c++ -include cstring -std=c++17"})
        self.assertEqual(program["recipe"], "-std=c++17")

    def test_a_missing_toolchain_is_named_with_its_package(self):
        for name, variable, package in ("a.pas", "FPC", "fp-compiler"), ("a.go", "GO", "golang-go"):
            self.refuses(f"{package}.*{variable}", "judge", self.variant(name), env={variable: "absent"})


class Languages(LanguageTest):
    def check(self, language, extension, start=""):
        programs = self.judge("AC WA CE", self.variant(f"电梯 1{extension}", start=start + "\n"),
                              self.variant(f"wrong{extension}", *TOO_LOW, start=start + "\n"),
                              self.variant(f"broken{extension}", "floors", "(", start=start + "\n"), "--dialect", "luogu")
        self.assertEqual({program["language"] for program in programs}, {language})

    @needs("fpc")
    def test_pascal(self):
        self.check("Pascal", ".pas")
        result = ("smaller :=", "result :=")
        program, _ = self.judge("CE AC", self.variant("a.pas", *result),
                                self.variant("b.pas", *result, start="{$mode objfpc} { 电梯 }\n", encoding="gbk"))
        self.assertIn("{$mode objfpc}", program["cause"])

    @needs("fpc")
    def test_pascals_errors_have_words_and_lines(self):
        programs = self.judge("RE WA", self.write("a.pas", "var n: longint;\nbegin close(input);\nread(n) end."),
                              self.write("b.pas", "var n: longint; s: record k: array[1..3] of longint; rest: array[1..9] of longint end;\nbegin read(n);\ns.k[n] := 1; writeln(0) end."), "--dialect", "luogu")
        self.assertRegex(programs[0]["cause"], "code 103; line 3, .*a file that is not open")
        self.assertRegex(programs[1]["cause"], "line 3, .*out of range")

    @needs("rustc")
    def test_rust(self):
        self.check("Rust", ".rs")

    def cause(self, name, source, *limits):
        program, = self.document("judge", self.write(name, source), "--tests", self.write("a.in", SAMPLE), "--dialect", "luogu",
                                 "--wall-limit", 30, *limits, *LOW, *NO_SHRINK, code=1)["programs"]
        return program["cause"]

    @needs("rustc")
    def test_endless_recursion_in_rust_is_named(self):
        source = "fn main() { go(&1); }\nfn go(at: &u8) { let room = [*at; 99]; unsafe { go(&room[std::ptr::read_volatile(at) as usize]); std::ptr::read_volatile(&room); } }"
        self.assertRegex(self.cause("a.rs", source, "--memory-limit", 16), "line 2, .*the stack overflowed in solution::go$")

    @needs("node")
    def test_a_hang_in_javascript_gets_its_line(self):
        self.assertIn("it was at line 2", self.cause("a.js", "require('fs').readFileSync(0);\nfunction spin() { for (;;); } spin();", "--time-limit", 0.5))

    def test_rust_is_built_as_edition_2024_where_the_compiler_has_it(self):
        # This rustc fails every source but the least, and says which edition it was asked for.
        for lacks, shown, refusal in ("2027", "2024", ""), ("2024", "2021", "edition 2024 is unstable"), ("2024", "2021", "the crate requires edition 2024, but"):
            self.write("rustc", f'#!/bin/sh\n[ "$1" = --edition={lacks} ] && echo "error: {refusal}" && exit 1\n'
                                'for last; do :; done; grep -q "fn main() {}" "$last" || { echo "error: $1"; exit 1; }\n')
            (self.folder / "rustc").chmod(0o755)
            program, = self.judge("CE", self.variant("a.rs"), env={"RUSTC": str(self.folder / "rustc")})
            self.assertIn(f"--edition={shown}", program["messages"])

    @needs("go")
    def test_go(self):
        self.check("Go", ".go")

    @needs("pypy3")
    def test_pypy(self):
        self.check("PyPy", ".py", start="#!/usr/bin/env pypy3")

    @needs("node")
    def test_javascript(self):
        self.check("JavaScript", ".js")

    @needs("node")
    def test_javascript_meets_the_tiny_cases_however_it_reads(self):
        by_lines = ('answer(require("fs").readFileSync("/dev/stdin", "utf8"));',
                    'let all = ""; require("readline").createInterface({input: process.stdin})'
                    '.on("line", line => all += line + " ").on("close", () => { answer(all); process.exit(0); });')
        rare = ("console.log(", 'console.log(text.split(/\\s+/).join("") == "332121" ? 9 : ')
        programs = self.document("judge", self.variant("a.js", *rare), self.variant("b.js", *rare, *by_lines), "--dialect", "luogu",
                                 "--max-n", 3, "--cases", 700, *NO_SHRINK, code=1)["programs"]
        self.assertEqual([program["counterexample"] for program in programs], ["3 3 2\n1 2 1\n"] * 2)


@needs("javac")
class Java(LanguageTest):
    def test_names_in_chinese_in_any_locale(self):
        path = self.variant("a.java", "Main", "电梯", "System.out.println(", "Integer.parseInt(\"x\" + ", start="package 作业;\n", encoding="gbk")
        program, = self.judge("RE", path, "--dialect", "luogu", env={"LC_ALL": "C"})
        self.assertIn("name the class Main", str(program["notes"]))
        self.assertRegex(program["cause"], r"line \d+, `Integer.parseInt.*NumberFormatException")

    def test_several_files_are_one_submission(self):
        self.variant("class/ann/src/app/Main.java", "System.out.println", "Answer.show", start="package app;\n")
        self.write("class/ann/src/app/Answer.java",
                   "package app; import io.*; class Answer { static void show(int n) { Out.line(n); } }")
        self.write("class/ann/src/io/Out.java",
                   "package io; public class Out { public static void line(int n) { System.out.println(n); } }")
        self.variant("class/bob/Main.java", "System.out.println", "Answer.show")
        program, _ = self.judge("AC CE", "class", "--dialect", "luogu")
        self.assertIn("Answer.java, Out.java", str(program["notes"]))
        named = self.document("judge", "./class/ann/src/app/Main.java", "class/ann/src/app/Answer.java", env={"JAVAC": "absent"}, code=2)
        self.assertEqual([row["path"] for row in named["not_judged"]], ["./class/ann/src/app/Main.java"])

    def test_java_8(self):
        """javac checks Java 8's language and API. The wrapper rejects -Xlog, as that release's JVM does."""
        self.write("java", '#!/bin/sh\ncase "$*" in *+IgnoreUnrecognizedVMOptions*) ;; *-Xlog*) exit 1;; esac\nexec java "$@"\n')
        (self.folder / "java").chmod(0o755)
        self.judge("AC AC WA", self.variant("a.java"), self.variant("b.java", "Main", "电梯"), self.variant("c.java", *TOO_LOW),
                   env={"JAVAC": "javac --release 8", "JAVA": str(self.folder / "java")})
        self.run_program("javac", "-J-XX:TieredStopAtLevel=1", "--release", 8, "-d", ".", ROOT / "bench/judge/program/runtime/ManyCases.java")
