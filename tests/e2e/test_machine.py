"""The machine's trouble is never a verdict on a program."""

import resource
import subprocess
import unittest

from harness import BENCH, IS_SANITIZED, PROGRAMS, SAMPLE, limited
from judging import LOW, JudgeTest

PLAIN = PROGRAMS / "AC_hdu_plain.c"
MAY_MOUNT = subprocess.run(["unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "none", "/mnt"],
                           capture_output=True).returncode == 0


class Machine(JudgeTest):
    def not_judged(self, cause, *words, **options):
        result = self.document("judge", *words, code=2, **options)
        self.assertEqual(result["programs"], [])
        self.assertRegex(result["not_judged"][0]["reason"], cause)

    def test_hard_limits_are_named(self):
        self.not_judged("ulimit -Hs", PROGRAMS / "AC_hdu_deep_stack.c", preexec_fn=limited(resource.RLIMIT_STACK, 4 << 20))
        self.not_judged("ulimit -f", PLAIN, preexec_fn=limited(resource.RLIMIT_FSIZE, 12000))

    @unittest.skipIf(IS_SANITIZED, "sanitizers need their own memory")
    def test_too_little_address_space_is_neither_a_compile_error_nor_a_pass(self):
        for program, megabytes in ("AC_hdu_streams.cpp", 80), ("AC_hdu_packaged.java", 300), ("UB_luogu_small_arrays.c", 4000):
            self.not_judged("ulimit -H?v", PROGRAMS / program, *LOW, preexec_fn=limited(resource.RLIMIT_AS, megabytes << 20))

    def test_soft_limits_do_not_reach_the_program(self):
        self.bench("judge", "--cases", 20, *LOW, PROGRAMS / "AC_hdu_deep_stack.c",
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (2 << 20, resource.RLIM_INFINITY)))

    @unittest.skipUnless(MAY_MOUNT, "needs a mount namespace")
    def test_a_full_or_noexec_tmpdir_is_named(self):
        for options, cause in ("size=32k", "No space left"), ("noexec", "noexec"):
            done = self.run_program("unshare", "--map-root-user", "--mount", "sh", "-c",
                                    'mount -t tmpfs -o "$0" none "$TMPDIR" && exec "$@"', options,
                                    BENCH, "judge", PROGRAMS / "AC_hdu_streams.cpp", code=2)
            self.assertRegex(done.stderr, f"not judged: .*{cause}")

    def test_a_compiler_that_cannot_link_anything_gives_no_compile_error(self):
        self.not_judged("even an empty program", PLAIN, env={"CC": "cc -lno-such-library"})

    def test_a_build_goes_once_it_has_been_judged(self):
        self.write("2.sh", f"#!/bin/sh\nfind '{self.temporary}' -name program -type f | grep -q . || echo 3\n")
        (self.folder / "2.sh").chmod(0o755)
        self.bench("judge", "--threads", 1, *LOW, "--dialect", "luogu", "--tests", self.write("a.in", SAMPLE), PLAIN, "2.sh")

    def test_a_program_that_could_not_be_run_is_in_no_suite(self):
        # The compiler works until the first round is over, and the breaking input is to be tried.
        self.write("cc.sh", f"#!/bin/sh\ncase $* in *-O2*same_floor*) mkdir '{self.folder}/once' || kill -9 $$;; esac\nexec cc \"$@\"\n")
        (self.folder / "cc.sh").chmod(0o755)
        self.refuses("same_floor.c was not judged", "suite", "--out", "set", "--time", 1000, PROGRAMS / "WA_hdu_same_floor.c",
                     PROGRAMS / "searched/WA_hdu_special_jumps.c", env={"CC": str(self.folder / "cc.sh")})

    @unittest.skipIf(IS_SANITIZED, "the sanitizers' library has to load first")
    def test_limits_hold_on_a_kernel_without_lists_of_children(self):
        self.write("hide.c", """#include <dlfcn.h>
            #include <string.h>
            #define HIDE(type, name, more, none) type name(const char *path, more other) { \\
                return strstr(path, "/children") ? none : ((type (*)(const char *, more))dlsym(RTLD_NEXT, #name))(path, other); }
            HIDE(int, access, int, -1)
            HIDE(void *, fopen, const char *, 0)""")
        self.run_program("cc", "-w", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", "hide.so", "hide.c")
        self.write("spin.c", "#include <unistd.h>\nint main(void) { if (fork()) pause(); alarm(20); for (;;); }")
        program, = self.document("judge", "spin.c", "--dialect", "luogu", "--time-limit", 0.1, "--wall-limit", 15, *LOW,
                                 "--shrink-time", 0, code=1, env={"LD_PRELOAD": str(self.folder / "hide.so")})["programs"]
        self.assertIn("of CPU time", program["cause"])
