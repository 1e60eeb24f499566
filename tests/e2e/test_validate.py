import os
import signal
import zipfile

from harness import SAMPLE, BenchTest
from test_solve import ANSWERS, BAD, CLEAN, UNTIDY, bad_text


class Validate(BenchTest):
    def faults(self, text, *options):
        return self.document("validate", self.write("a.in", text), *options, code=1)["files"][0]["faults"]

    def test_every_untidy_or_bad_file_is_reported_with_its_place(self):
        texts = [text for text, _ in UNTIDY.values()] + [bad_text(text) for text, _, _ in BAD.values()]
        for text in texts:
            with self.subTest(text):
                self.assertRegex(self.faults(text)[0], r"^a\.in:\d+:\d+: ")

    def test_places_are_exact(self):
        self.assertEqual(self.faults("3 1 4\n1  04 1\n"), [
            "a.in:1:5: B is above N", "a.in:2:3: an extra blank",
            "a.in:2:4: a number with a leading zero or sign", "a.in:2:4: a jump is above N"])
        self.assertIn("limit of 200", self.faults("201 1 1\n" + "0 " * 200 + "0\n")[0])

    def test_the_largest_n_may_be_raised_or_lowered(self):
        tall = "1000 1 1000\n" + "1 " * 999 + "1\n"
        untouched = self.document("validate", self.write("a.in", tall), "--max-n", "1e3")["untouched"]
        self.assertFalse({"N = 1000", "the answer 999", "N = 200"} & set(untouched))
        self.assertLessEqual({"N = 1001", "the answer 1000"}, set(self.document("validate", "a.in", "--max-n", 1001)["untouched"]))
        self.assertEqual(self.faults(tall, "--max-n", 999), ["a.in:1:1: N is above the judges' limit of 999"])
        self.bench("validate", "--icpc", "--max-n", 4, text=SAMPLE, code=43)
        self.refuses("--max-n", "validate", "a.in", "--max-n", 1000001)

    def test_a_flood_of_faults_is_counted(self):
        self.assertEqual(self.faults("1 1 1\r\n0\r\n" * 75 + "0\n")[100:], ["a.in: and 50 more faults"])

    def test_dialects(self):
        self.bench("validate", self.write("one.in", SAMPLE), self.write("many.in", CLEAN))
        self.assertIn("no closing 0", self.faults(SAMPLE, "--dialect", "hdu")[0])
        self.assertIn("one case", self.faults(CLEAN, "--dialect", "luogu")[0])

    def test_answer_files_are_checked(self):
        self.write("a.ans", ANSWERS.replace("2", "4"))
        self.assertEqual(self.faults(CLEAN), ["a.ans:2:1: has '4' for case 2, but the right answer is 2"])
        self.write("a.ans", ANSWERS)
        self.write("orphan.out", "1\n")
        self.assertIn("orphan.out", self.bench("validate", ".").stdout)
        self.write("a.out", "3\n")
        self.bench("validate", "a.in")  # beside a .ans, it is some program's output
        (self.folder / "a.ans").unlink()
        self.assertIn("a.out:2:1: has nothing", self.faults(CLEAN)[0])
        self.write("a.out", ANSWERS.encode("utf-16"))
        self.assertIn("UTF-16", self.faults(CLEAN)[0])

    def test_a_floor_above_the_roof_is_refused_with_hdus_wording(self):
        self.assertIn("HDU's wording", self.faults("2 3 1\n1 1\n0\n", "--dialect", "hdu")[0])

    def test_a_weak_set_is_called_weak(self):
        printed = self.bench("validate", self.write("a.in", "2 1 2\n0 0\n" * 10 + "0\n")).stdout
        self.assertRegex(printed, "(?s)100% of the answers are -1.*weak.*Never touched: N = 1, N = 200, A = B")

    def test_a_signal_removes_the_unpacked_archive(self):
        with zipfile.ZipFile(self.folder / "set.zip", "w") as archive:
            archive.writestr("1.in", SAMPLE)
        os.mkfifo(self.folder / "pipe.in")
        process = self.start("validate", "set.zip", "pipe.in")
        with open(self.folder / "pipe.in", "w"):  # returns once bench has opened it, after unpacking
            self.assertEqual(len(list(self.temporary.rglob("1.in"))), 1)
            process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(), 130)
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_icpc_exit_codes(self):
        self.bench("validate", "--icpc", text=CLEAN, code=42)
        self.bench("validate", "--icpc", text=CLEAN + "\n", code=43)
