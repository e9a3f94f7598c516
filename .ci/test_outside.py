"""Checks that need other programs: TeX for the LaTeX, and scikit-learn for its printed call.

usage: test_outside.py BINARY [FOLDER]    The PDFs are left in FOLDER, to be looked at.
"""

import json
import re
import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import numpy as np
from sklearn.datasets import make_classification
from sklearn.metrics import log_loss
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

BINARY = Path(sys.argv[1]).resolve()
FOLDER = Path(sys.argv[2] if len(sys.argv) > 2 else tempfile.mkdtemp()).resolve()
IRIS = Path(__file__).resolve().parent.parent / "walkthroughs/iris.csv"
AWKWARD = "a_b & 100%,<i>密度</i> $x^2$ \\relax,Größe Ж ✓,类别\n1,2,0,好瓜\n2,1,1,好瓜\n5,6,1,[#坏]~\n6,4,0,[#坏]~\n"
NOTES = r"""format = 2
data.text = "0,a\n1,b"
notes.intro = '''
# A heading

Some *emphasis*, **strength**, `code_1` and a [link](https://example.org/a_b?c=1&d=%20#e).

1. $\hat{y} = \operatorname{sign}(\mathbf{w}^\top x + b)$, for $x \in \mathbb{R}^n$
2. $\max_{\alpha \ge 0} \min_{w, b} \mathcal{L}(w, b, \alpha)$, in $\text{50\% of cases}$

$$\begin{aligned} K(x, x') &= \exp\left(-\frac{\|x - x'\|^2}{2\sigma^2}\right) \\ y &\in \{-1, 1\} \end{aligned}$$

- a point

| name | value |
|---|---|
| $\sqrt{2}$ | 1.41 |
'''
"""


def run(*arguments):
    done = subprocess.run([BINARY, *arguments], cwd=FOLDER, capture_output=True, text=True, check=False)
    assert done.returncode < 2, done.stderr
    return done.stdout


def setUpModule():
    (FOLDER / "notes.toml").write_text(NOTES, encoding="utf-8")
    (FOLDER / "awkward.csv").write_text(AWKWARD, encoding="utf-8")


class Latex(unittest.TestCase):
    def compile(self, engine, name, *arguments):
        run(*arguments, "--dpi", "80", "--no-plot", "-o", f"{name}.tex")
        command = [engine, "-interaction=nonstopmode", "-halt-on-error", f"{name}.tex"]
        done = subprocess.run(command, cwd=FOLDER, capture_output=True, text=True, errors="replace", check=False)
        self.assertEqual(done.returncode, 0, done.stdout[-1500:])
        self.assertNotIn("Rerun", done.stdout)
        self.assertEqual(re.findall(r"Overfull \\hbox \(\d\d+\.", done.stdout), [], name)
        return subprocess.check_output(["pdftotext", f"{name}.pdf", "-"], cwd=FOLDER, text=True)

    def test_every_walkthrough_compiles(self):
        for name in [line.split()[0] for line in run("list").splitlines()]:
            self.assertIn("Intercept", self.compile("pdflatex", name, name, "--iterations"))

    def test_the_other_documents_compile(self):
        self.compile("pdflatex", "worksheet", "smo-by-hand", "--iterations", "--worksheet")
        for name in ["three-points", "soft-margin", "xor", "iris", "nu", "regression", "one-class"]:
            self.assertIn("Lagrangian", self.compile("pdflatex", f"derive-{name}", "derive", name))
        self.compile("pdflatex", "derive-sheet", "derive", "three-points", "--worksheet")
        self.assertIn("50%", self.compile("pdflatex", "notes", "notes.toml"))
        self.compile("pdflatex", "explain", "explain", "iris", "f[52]")
        self.compile("pdflatex", "check", "check", "three-points", "--w", "1,1")
        self.compile("pdflatex", "sweep", "sweep", "moons")
        self.compile("pdflatex", "overlap", "xor", "--kernel", "linear")

    def test_a_report_is_one_page(self):
        options = "--scale standard --missing fill --class-weight balanced -C 100 --gamma 0.03 --probability --summary"
        self.compile("pdflatex", "report", str(IRIS.with_name("seedlings.csv")), *options.split())
        self.assertIn("(1 page,", (FOLDER / "report.log").read_text(errors="replace"))

    def test_a_sheet_is_one_page_and_a_key_compiles(self):
        (FOLDER / "class.txt").write_text("Zoë O'Neil & Co_1 50%\n李航\n\\input{x}\n", encoding="utf-8")
        for kind in ["hard-margin", "soft-margin", "kernel", "smo"]:
            run("exercise", "--kind", kind, "--students", "class.txt", "--format", "latex", "-o", kind)
            for folder, name, pages in [
                ("", "sheets", "(3 pages"),
                ("", "keys", "pages"),
                ("sheets", "input-x", "(1 page"),
            ]:
                command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", name]
                log = subprocess.check_output(command, cwd=FOLDER / kind / folder, text=True, errors="replace")
                self.assertIn(pages, log, kind)
                self.assertNotIn("Overfull", log, kind)

    def test_a_long_vector_is_not_cut_off(self):
        table = np.sin(np.arange(8 * 13).reshape(8, 13) ** 2) + np.arange(8)[:, None] % 2
        np.savetxt(FOLDER / "long.csv", np.c_[table, np.arange(8) % 2], delimiter=",", fmt="%.4f")
        self.compile("pdflatex", "long", "long.csv", "--kernel", "linear", "--scale", "standard")

    def test_the_chinese_lesson_compiles(self):
        for engine in ["xelatex", "pdflatex"]:
            for name, arguments in [("trace", ["smo-by-hand", "--iterations"]), ("derive", ["derive", "xor"])]:
                text = self.compile(engine, f"zh-{engine}-{name}", *arguments, "--lang", "zh")
                self.assertIn("支持向量", "".join(text.split()))
                self.assertNotIn("U+", text)

    def test_chinese_and_awkward_names_compile(self):
        self.assertIn("100%", self.compile("pdflatex", "awkward-pdf", "awkward.csv"))
        self.assertRegex(self.compile("xelatex", "awkward-xe", "awkward.csv"), r"(?s)U\+0416.*好瓜")


class ScikitLearn(unittest.TestCase):
    def test_the_printed_call_builds_the_same_model(self):
        x = np.loadtxt(IRIS, delimiter=",", skiprows=1, usecols=range(4))
        species = np.arange(150) // 50
        for options in [
            "",
            "--kernel rbf --scale standard --class-weight virginica=3",
            "--kernel linear --scale none --classes setosa,virginica --hard-margin",
            "--kernel rbf --scale minmax --gamma scale --classes all --class-weight balanced",
        ]:
            arguments = ["iris", "--no-plot", *options.split()]
            trace = json.loads(run(*arguments, "--format", "json"))
            source = re.search(
                r"```python\n(.*?)```", run(*arguments, "--format", "markdown", "--dpi", "30"), re.DOTALL
            )
            train, machines = np.array(trace["data"]["train_rows"]) - 1, trace["machines"]
            scope = {"X_train": x[train], "y_train": machines[0]["y"] if len(machines) == 1 else species[train]}
            exec(source.group(1), scope)  # noqa: S102
            svc, sign = scope["svc"], 1 if len(machines) == 1 else -1
            np.testing.assert_allclose(svc.intercept_, [sign * m["intercept"] for m in machines], atol=1e-4)
            theirs = dict(zip(train[svc.support_] + 1, svc.dual_coef_[0], strict=True))
            ours = sign * np.multiply(machines[0]["alpha"], machines[0]["y"])
            np.testing.assert_allclose([theirs.get(row, 0) for row in machines[0]["rows"]], ours, atol=5e-3)

    def test_the_printed_call_predicts_as_every_machine_does(self):
        table = np.loadtxt(IRIS, delimiter=",", skiprows=1, usecols=range(4))[50:]
        x, y = np.c_[table, np.full(100, 7.0)], np.repeat([-1, 1], 50)
        x[3, 4] = 9  # With --seed 1 this is a test row, so the column is constant in training.
        np.savetxt(FOLDER / "machines.csv", np.c_[x, y], delimiter=",")
        for options in [
            "--scale minmax",
            "--type nu-svc --nu 0.3 --scale standard",
            "--type svr --epsilon 0.2 -C 3 --kernel poly --degree 2 --scale minmax",
            "--type nu-svr --nu 0.4 --kernel linear",
            "--type one-class --nu 0.2 --label 6",
        ]:
            arguments = ["machines.csv", "--no-plot", "--seed", "1", *options.split()]
            trace = json.loads(run(*arguments, "--format", "json"))
            page = run(*arguments, "--format", "markdown", "--dpi", "30")
            source = re.search(r"```python\n(.*?)```", page, re.DOTALL).group(1)
            train, test = (np.array(trace["data"][rows]) - 1 for rows in ["train_rows", "test_rows"])
            self.assertIn(3, test)
            scope = {"X_train": x[train], "y_train": y[train]}
            exec(source, scope)  # noqa: S102
            model = scope[re.findall(r"(\w+)\.fit\(", source)[-1]]
            rows = scope["scaler"].transform(x[test]) if "--scale" in options else x[test]
            theirs = model.predict(rows) if "svr" in options else model.decision_function(rows)
            np.testing.assert_allclose(trace["test"]["decision"], theirs, atol=2e-4, err_msg=options)

    def test_the_log_loss_is_within_two_percent(self):
        for classes in [2, 4]:
            x, y = make_classification(2400, 6, n_informative=4, n_classes=classes, flip_y=0.1, random_state=0)
            np.savetxt(FOLDER / "noisy.csv", np.c_[x, y], delimiter=",")
            trace = json.loads(run("noisy.csv", "--probability", "--no-plot", "--format", "json"))
            train, test = (np.array(trace["data"][rows]) - 1 for rows in ["train_rows", "test_rows"])
            theirs = SVC(gamma="auto", probability=True, random_state=0).fit(x[train], y[train]).predict_proba(x[test])
            ours = trace["test"]["probability"]
            np.testing.assert_allclose(ours, theirs[:, 1] if classes == 2 else theirs, atol=0.04)
            np.testing.assert_allclose(trace["test"]["metrics"]["log_loss"], log_loss(y[test], theirs), rtol=0.02)

    def test_sweep_agrees_with_a_pipeline_that_scales_inside_each_fold(self):
        table = np.loadtxt(IRIS, delimiter=",", skiprows=1, usecols=range(4))[50::3]
        table[0, 0] = 60  # An outlier, so that it matters which rows the scaling has seen.
        y = np.arange(len(table)) >= len(table) // 2
        np.savetxt(FOLDER / "few.csv", np.c_[table, y], delimiter=",")
        options = f"--test-size 0 --scale minmax -C 0.3,3,100 --gamma 0.1,5 --folds {len(y)} --no-plot --format json"
        for cell in json.loads(run("sweep", "few.csv", *options.split()))["cells"]:
            model = make_pipeline(MinMaxScaler((-1, 1)), SVC(C=cell["C"], gamma=cell["gamma"], tol=1e-9))
            self.assertAlmostEqual(cell["cv_accuracy"], cross_val_score(model, table, y, cv=LeaveOneOut()).mean())


class OwnProgram(unittest.TestCase):
    """The course's program as it stands, and with one bug planted at a time."""

    def verdict(self, old="", new="", only=None):
        source = "".join(
            re.findall(r"```python\n(.*?)```", IRIS.with_name("your-own.md").read_text("utf-8"), re.DOTALL)
        )
        self.assertIn(old, source)
        source = source.replace(old, new).replace('"circles.csv"', "CIRCLES").replace('"mine.npz"', "SAVED")
        scope = {"CIRCLES": IRIS.with_name("circles.csv"), "SAVED": FOLDER / "mine.npz"}
        with warnings.catch_warnings(action="ignore"):
            exec(source, scope)  # noqa: S102
        if only:
            np.savez(scope["SAVED"], **{only: scope[only]})
        command = [
            BINARY,
            "check",
            scope["CIRCLES"],
            "-C",
            "0.5",
            "--gamma",
            "0.5",
            "--arrays",
            scope["SAVED"],
            "--format",
            "json",
        ]
        return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)["check"]

    def test_right_programs_pass(self):
        for old, new in [
            ("", ""),
            ("1.0, -1.0", "-1.0, 1.0"),
            ("y[None]", "-y[None]"),
            ("np.outer(y, y) * K", "np.outer(y, y) * K + 1e-8 * np.eye(n)"),
        ]:
            self.assertTrue(self.verdict(old, new)["correct"], new)

    def test_each_bug_is_found_from_its_array_and_from_alpha_alone(self):
        for old, new, stage, cause in [
            (".sum(axis=2))", ".sum(axis=2) ** 0.5)", 1, "distance-not-squared"),
            ("-gamma *", "-1 / (2 * gamma**2) *", 1, "sigma-for-gamma"),
            ("np.outer(y, y) * K", "K", 2, "labels-missing"),
            ("np.outer(y, y) * K", "np.outer(y, y) * K / 2", 2, "factor-of-a-half"),
            ("-np.ones(n)", "np.ones(n)", 2, "sign-of-q"),
            ("[P, q, G, h, A, b]", "[P, q, G, h]", 4, "no-equality"),
            (
                "np.vstack([-np.eye(n), np.eye(n)]), np.r_[np.zeros(n), np.full(n, C)]",
                "-np.eye(n), np.zeros(n)",
                3,
                "no-upper-bound",
            ),
        ]:
            whole, alone = self.verdict(old, new)["fault"], self.verdict(old, new, "alpha")["fault"]
            self.assertEqual((whole["stage"], whole["causes"], alone["stage"]), (stage, [cause], 4), cause)
            self.assertEqual(alone["causes"][0], cause)
        for new, causes in [
            ("alpha > noise", ["b-from-every"]),
            ("alpha > -1", ["b-from-all"]),
            ("[np.argmax(alpha > 1e-12)]", ["b-from-first", "fixed-cut"]),
        ]:
            fault = self.verdict("(alpha > noise) & (alpha < C - noise)", new)["fault"]
            self.assertEqual((fault["stage"], fault["causes"]), (6, causes))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
