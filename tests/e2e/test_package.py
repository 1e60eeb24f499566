"""The installed product, and the library inside another project."""

import json
import shutil
import sys
import unittest

from harness import BUILD, HAS_JUDGE, PROGRAMS, ROOT, BenchTest


class Package(BenchTest):
    def pack(self, kind, pattern):
        self.run_program("cpack", "-G", kind, "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        package, = self.folder.glob(pattern)
        return package

    def build_consumer(self, setting):
        self.run_program("cmake", "-S", ROOT / "tests/consumer", "-B", "consumer", setting,
                         "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        self.run_program("cmake", "--build", "consumer", "--parallel", 2)
        self.assertEqual(self.run_program("consumer/consumer").stdout, "auto 3\n")
        own, = (entry["command"] for entry in json.loads(self.read("consumer/compile_commands.json"))
                if entry["file"].endswith("consumer.cpp"))
        self.assertNotRegex(own, " -[WOmDf]")

    def commit_all(self, origin):
        for words in ["init", "-b", "main"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]:
            self.run_program("git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@invalid", *words)

    def test_the_archive_works_wherever_it_is_unpacked(self):
        self.run_program("cmake", "-E", "tar", "xf", self.pack("TGZ", "*.tar.gz"))
        prefix = next(self.folder.glob("strange-lift-*/bin")).parent.rename(self.folder / "moved")
        bench = prefix / "bin/bench"
        self.run_program(bench, "--cases", 90, "--plugin", next(prefix.rglob("plugin.c")), "--html", "a.html")
        self.run_program(bench, "judge", PROGRAMS / "WA_hdu_same_floor.c", code=1)
        self.build_consumer(f"-DCMAKE_PREFIX_PATH={prefix}")
        flags = self.run_program("pkg-config", "--cflags", "--libs", next(prefix.rglob("lift.pc"))).stdout
        self.run_program("c++", ROOT / "tests/consumer/consumer.cpp", *flags.split())
        self.assertEqual(self.run_program("./a.out").stdout, "auto 3\n")
        library = next(prefix.rglob("liblift.so.1"))
        self.assertEqual(self.run_program("nm", "--dynamic", "--defined-only", "--just-symbols", library).stdout.split(),
                         ["lift_compute_distances", "lift_find_route", "lift_solve", "lift_solve_batch", "lift_solver_at", "lift_solver_find"])
        self.assertIn("[liblift.so.1]", self.run_program("readelf", "--dynamic", library.with_suffix("")).stdout)
        self.assertEqual(self.run_program(sys.executable, next(prefix.rglob("from_python.py")),
                                          env={"LD_LIBRARY_PATH": str(library.parent)}).stdout, "3\n[3, -1, 1]\n")

    @unittest.skipUnless(shutil.which("dpkg-deb"), "needs dpkg")
    def test_the_debian_package_has_the_product_and_its_dependencies(self):
        package = self.pack("DEB", "*.deb")
        depends = self.run_program("dpkg-deb", "--field", package, "Depends").stdout
        self.assertEqual({entry.split()[0] for entry in depends.split(",")},
                         {"libc6", "libjansson4", "libpopt0", "libxxhash0", *("libarchive13", "libseccomp2") * HAS_JUDGE})
        listing = self.run_program("dpkg-deb", "--contents", package).stdout
        for name in "usr/bin/bench", "lift.h", "liblift.a", "liblift.so.1", "lift.pc", "man1/bench.1", "completions/bench":
            self.assertIn(name, listing)
        self.assertNotRegex(listing, "igraph|peers|_test|wrong")

    def test_fetch_content_builds_the_library_alone(self):
        origin = self.folder / "origin"
        for name in "cmake", "solvers":
            shutil.copytree(ROOT / name, origin / name)
        shutil.copy(ROOT / "CMakeLists.txt", origin)
        self.commit_all(origin)
        self.run_program("cmake", "-S", ROOT / "tests/consumer", "-B", "consumer", f"-DLIFT_GIT={origin.as_uri()}")
        self.assertNotRegex(self.read("consumer/CMakeCache.txt"), "XXHASH|JANSSON|POPT|SECCOMP|ARCHIVE_INCLUDE|BUILD_TYPE:STRING=R")
        self.build_consumer("-DCMAKE_BUILD_TYPE=Debug")  # which compiles in under half the time

    def test_a_clone_with_autocrlf_keeps_every_byte(self):
        origin = self.folder / "origin"
        for name in ".ci", "scripts", "docs", "tests/programs", "tests/stored":
            shutil.copytree(ROOT / name, origin / name)
        shutil.copy(ROOT / ".gitattributes", origin)
        (origin / "tests/programs/windows.c").write_bytes(b"int main(void)\r\n{\r\n}\r\n")
        self.commit_all(origin)
        self.run_program("git", "clone", "-c", "core.autocrlf=true", origin, "clone")
        self.run_program("diff", "--recursive", "--brief", "--exclude=.git", origin, "clone")

    def test_without_check_the_tests_are_off_unless_they_were_asked_for(self):
        modules = self.folder / "modules"
        modules.mkdir()
        for name in "libxxhash", "jansson", "popt":  # without the judge, libseccomp is not needed
            folder = self.run_program("pkg-config", "--variable=pcfiledir", name).stdout.strip()
            (modules / f"{name}.pc").symlink_to(f"{folder}/{name}.pc")
        hidden = {"PKG_CONFIG_LIBDIR": str(modules), "PKG_CONFIG_PATH": "", "CMAKE_PREFIX_PATH": ""}
        configure = "cmake", "-S", ROOT, "-B", "build", "-G", "Ninja", "-DLIFT_BUILD_JUDGE=OFF"
        self.assertIn("The tests are off", self.run_program(*configure, env=hidden).stdout)
        self.assertRegex(self.run_program("cmake", "--build", "build", "--target", "help").stdout, r"\bbench\b")
        self.assertIn("need Check", self.run_program(*configure, "--preset", "test", env=hidden, code=1).stderr)
