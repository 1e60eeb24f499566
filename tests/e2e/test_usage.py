import fcntl
import os
import pty
import re
import struct
import termios

from harness import BENCH, BUILD, HAS_JUDGE, JUDGE_COMMANDS, ROOT, BenchTest

COMMANDS = ["solve", "gen", "fuzz", "judge", "suite", "validate", "compare", "merge", "list"]
COMMANDS = [name for name in COMMANDS if HAS_JUDGE or name not in JUDGE_COMMANDS]


class Usage(BenchTest):
    def on_terminal(self, *words, env):
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.bench(*words, stdout=theirs, env={"TERM": "xterm", "NO_COLOR": "", **env})
        os.close(theirs)
        printed = b""
        with open(ours, "rb", buffering=0) as screen:
            while b"digest" not in printed:
                printed += screen.read(4096)
        return printed.decode()

    def test_every_help_has_an_example_and_fits_80_columns(self):
        manual = (BUILD / "bench.1").read_text().replace("\\-", "-")
        for command in [[]] + [[name] for name in COMMANDS]:
            printed = self.bench(*command, "--help").stdout
            self.assertRegex(printed, r"Examples:\n  .*bench")
            self.assertLessEqual(max(map(len, printed.splitlines())), 80, command)
            section, = (text for text in manual.split("\n.SS ") if text.startswith(" ".join(["bench", *command, "["])))
            self.assertEqual(re.findall(r"(?m)^ {6}(--\S+)", printed), re.findall(r"(?m)^\.B (--\S+)", section))
            self.refuses("--mistyped: unknown option", *command, "--mistyped")
        self.assertRegex(self.bench("--version").stdout, r"\d+\.\d+\.\d+")

    def test_mistakes_name_the_way_out(self):
        for line, message in {
            "fuz": "unknown command 'fuz'; choose from solve",
            "--seed 1 fuzz": "the command goes first",
            "--solver bfs": "unknown solver 'bfs'; choose from queue",
            "--family tall": "choose from uniform",
            "--format xml": "choose from table",
            "--isa mmx": "choose from scalar",
            "--n 0": "from 1 to 1,000,000,000",
            "--n 1e10": "from 1 to 1,000,000,000",
            "--n 1.5": "an integer",
            "--n 9..3": "must be ascending",
            "--n ,": "empty",
            "--cases 0": "from 1",
            "--cases -5": "from 1",
            "--seed 99999999999999999999": "an integer",
            "--threads 0": "from 1",
            "--shard 3/2": "from 1 to 2",
            "--shard 3": "I/M",
            "--input a --n 5": "name those with --family",
            "--isa scalar,mmx": "choose from scalar",
            "--html a --svg a": "different files",
            "fuzz --time nan": "takes a number",
            "fuzz --cases 0": "needs a file",
            "fuzz --isa scalar,scalar": "only a timing takes several",
            "--input a.in /dev/null": "needs an option of its own",
            "fuzz --out /dev/null/x": "cannot create the directory",
            "judge": "needs a program",
            "judge missing.c": "cannot read missing.c",
            "judge .": "holds no source",
            "suite": "needs a directory",
            "validate": "needs files",
            "validate .": "contains no file",
            "--html a --junit a": "different files",
            "compare a": "needs OLD.json NEW.json",
            "merge": "needs FILE.json",
            "list more": "unexpected argument",
        }.items():
            with self.subTest(line):
                self.refuses(re.escape(message), *line.split())

    def test_colour_is_for_terminals_only(self):
        self.assertIn("\033[", self.on_terminal("--cases", 90, env={}))
        plain = self.on_terminal("--cases", 90, env={"NO_COLOR": "1"})
        self.assertNotIn("\033", plain + self.bench("--cases", 90).stdout)
        self.assertLessEqual(max(map(len, plain.splitlines())), 80)

    def test_completion(self):
        def complete(*words):
            script = 'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _bench "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"'
            return self.run_program("bash", "-c", script, ROOT / "bench/cli/completion.bash", BENCH, *words).stdout.split()

        self.assertEqual(complete(""), COMMANDS)
        self.assertEqual(complete("fuzz", "--ex"), ["--exhaustive"])
        self.assertEqual(complete("--solver", "auto,te"), ["auto,textbook"])
