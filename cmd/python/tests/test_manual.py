"""Runs the manual's Python. A pycon block must print what it shows."""

import contextlib
import doctest
import io
import pathlib
import re
import unittest

TOP = pathlib.Path(__file__).resolve().parents[3]
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```$", re.M | re.S)
OUTPUT = re.compile(r"^ *# Output: (.*)", re.M)


class ManualTest(unittest.TestCase):
    def test_every_example(self):
        kinds = set()
        for page in TOP / "README.md", *TOP.glob("docs/*.md"):
            names = {}  # which the blocks of a page share
            for kind, code in BLOCK.findall(page.read_text("utf-8")):
                kinds.add(kind)
                with self.subTest(page=page.name, code=code):
                    getattr(self, "run_" + kind)(code, names)
        self.assertEqual(kinds, {"python", "pycon"})

    def run_python(self, code, names):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(code, names)
        for shown in OUTPUT.findall(code):
            self.assertIn(shown, printed.getvalue().splitlines())

    def run_pycon(self, code, names):
        test = doctest.DocTestParser().get_doctest(code, names, "", None, 0)
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
        report = io.StringIO()
        failed, _ = runner.run(test, out=report.write, clear_globs=False)
        self.assertFalse(failed, report.getvalue())
        names.update(test.globs)
