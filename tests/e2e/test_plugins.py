"""Naming, building and profiling plugins."""

import shutil
import unittest

from harness import BENCH, ROOT, BenchTest

EXAMPLE = (ROOT / "examples/plugin.c").read_text()
WRONG = EXAMPLE.replace("return presses[c.to];", "return presses[c.to] + OFF;")
QUICK = ("--cases", 70, "--solver", "auto", "--shrink-time", 0)


class Plugins(BenchTest):
    def failing(self, *plugins, code=1):
        words = [word for plugin in plugins for word in ("--plugin", plugin)]
        return self.document(*QUICK, *words, code=code)["failures"]

    def test_each_has_its_own_flags_and_the_rerun_line_keeps_them(self):
        self.write("a=b,c.c", WRONG)
        failure, = self.failing("a=b,c.c,CFLAGS=-DOFF=0", "bad=a=b,c.c,CFLAGS=-DOFF=1,LDFLAGS=-Wl,-z,now")
        self.assertEqual(failure["solver"], "bad")
        again = self.run_program("sh", "-c", failure["rerun"] + " --shrink-time 0", code=1,
                                 env={"PATH": f"{BENCH.parent}:{self.environment['PATH']}"})
        self.assertIn("bad", again.stdout)

    def test_namesakes_take_their_stems(self):
        failure, = self.failing(self.write("old.c", EXAMPLE), self.write("new.c", WRONG.replace("OFF", "1")))
        self.assertEqual(failure["solver"], "new")
        self.assertIn("new=new.c", failure["rerun"])
        self.refuses("NAME=FILE", "--plugin", "old.c", "--plugin", self.write("b/old.c", EXAMPLE))

    def test_a_name_that_may_mean_two_solvers_is_refused(self):
        self.write("queue.c", EXAMPLE)
        for option in "--baseline", "--profile":
            self.refuses("may mean the built-in solver or the plugin queue.c", "--plugin", "queue.c", option, "queue")
        self.assertEqual(self.document(*QUICK, "--plugin", "mine=queue.c", "--baseline", "queue")["baseline"], "queue")

    def test_a_tree_is_not_built_with_the_headers_of_another(self):
        for tree in ".", "old tree":
            self.write(f"{tree}/src/a.c", '#include "off.h"\n' + WRONG)
            self.write(f"{tree}/include/off.h", "#define OFF 0\n")
        for folder in "include", self.folder / "include":
            self.refuses("is built with .*include/off.h, but its own tree has old tree/include/off.h",
                         "--plugin", "old tree/src/a.c", env={"CFLAGS": f"-I{folder}"})
        self.bench(*QUICK, "--plugin", "src/a.c", env={"CFLAGS": "-Iinclude"})

    def test_shards_with_different_headers_do_not_merge(self):
        self.write("a.c", "int off(void);\n" + WRONG.replace("OFF", "off()"))
        self.write("b.c", '#include "my #1 $.h"\nint off(void) { return OFF; }\n')
        for plugin in "a.c,b.c", "b.c,a.c":
            for name, shard, off in ("1", 1, "0"), ("2", 2, "0"), ("changed", 2, "(1 - 1)"):
                self.write("my #1 $.h", f"#define OFF {off}\n")
                self.write(name, self.bench(*QUICK, "--plugin", plugin, "--shard", f"{shard}/2", "--format", "json").stdout)
            self.bench("merge", "1", "2")
            self.refuses("another run", "merge", "1", "changed")

    def test_two_loads_of_one_library_share_no_state(self):
        source = "inline int &loads() { static int n; return n; }\nstatic int mine = ++loads();\n" + (
            ROOT / "examples/plugin.cpp").read_text().replace("return presses[c.to];", "return presses[c.to] * mine;")
        self.run_program("c++", "-fPIC", "-shared", "-I", ROOT / "solvers", "-o", "x.so", self.write("x.cpp", source))
        self.assertEqual(self.failing("a=x.so", "b=x.so", "c=x.cpp", code=0), [])

    def test_several_files_in_two_languages_and_an_archive(self):
        self.write("main.c", "int one(void), two(void);\n" + WRONG.replace("OFF", "two() - 2 * one()"))
        self.write("one.cpp", '#include <string>\nextern "C" int one() { return std::stoi("1"); }')
        self.run_program("cc", "-fPIC", "-c", self.write("two.c", "int two(void) { return 2; }"))
        self.run_program("ar", "rc", "libtwo.a", "two.o")
        self.bench("fuzz", "--cases", 50, "--solver", "main", "--plugin", "main.c,libtwo.a,one.cpp")
        self.bench(*QUICK, "--plugin", "main.c,one.cpp,LDLIBS=-L. -ltwo")

    def test_bad_recipes(self):
        self.write("a.c", EXAMPLE)
        self.refuses("cannot read 'FLAGS=-O3'", "--plugin", "a.c,FLAGS=-O3")
        self.refuses("cannot find 'no-such-cc'", "--plugin", "a.c,CC=no-such-cc")
        self.refuses("built already", "--plugin", self.wrapper("w.so") + ",CFLAGS=-O3")

    @unittest.skipUnless(shutil.which("rustc"), "needs rustc")
    def test_rust(self):
        source = (ROOT / "examples/plugin.rs").read_text()
        self.bench("fuzz", "--cases", 50, "--solver", "x", "--plugin", self.write("x.rs", source))
        failure, = self.failing(self.write("y.rs", source.replace("head += 1;", 'head += 1; assert!(head < 3, "far");')))
        self.assertRegex(failure["messages"], "(?s)panicked.*far")

    def test_profile_keeps_the_shared_object(self):
        done = self.bench("--plugin", self.write("mine.c", EXAMPLE), "--profile", "mine", "--time", 0.05)
        kept, = self.folder.glob("profile/mine-*.so")
        self.assertIn(kept.name, done.stderr)
        self.assertIn(b".debug_line", kept.read_bytes())

    def test_profile_checks_answers(self):
        done = self.bench("--plugin", self.write("bad.c", WRONG) + ",CFLAGS=-DOFF=1", "--profile", "bad", code=1)
        self.assertIn("the correct answer is", done.stdout)
        self.refuses("unknown solver", "--profile", "none")
