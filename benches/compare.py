"""Times svm-trace beside the libraries that people would use instead, and prints Markdown tables of ratios."""

import argparse
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import rivals
import workloads
from rivals import Timing, best_of, seconds_of
from workloads import Workload

HERE = Path(__file__).resolve().parent
# Each solver stops at a tolerance of 1e-3, so their objectives differ a little.
AGREEMENT = 1e-3
Row = list[str]


def ratio(theirs: Timing, ours: float, is_stopped: bool = False) -> str:
    return f"{'> ' if is_stopped else ''}{theirs.seconds / ours:.1f}×"


def summary(ratios: list[float], columns: int) -> Row:
    figures = f"{min(ratios):.1f}×, {statistics.geometric_mean(ratios):.1f}×" if ratios else ""
    return ["least, and geometric mean", *[""] * (columns - 2), figures]


def shown(timing: Timing) -> str:
    return f"{'> ' if timing.objective is None else ''}{timing.seconds:.3g}"


class Bench:
    def __init__(self, binary: Path, folder: Path, data: list[Workload], limit: float) -> None:
        self.binary, self.folder, self.data, self.limit = binary, folder, data, limit
        self.disagreements = 0

    def run(self, *command: object) -> bytes:
        return subprocess.run(list(map(str, command)), cwd=self.folder, check=True, capture_output=True).stdout

    def whole(self, *command: object) -> float:
        return best_of(lambda: seconds_of(lambda: self.run(*command)))

    def megabytes(self, *command: object) -> float:
        self.run("/usr/bin/time", "-f", "%M", "-o", "peak", *command)
        return int((self.folder / "peak").read_text()) / 1024

    def ours(self, part: str, data: Workload, *options: object) -> Timing:
        """The seconds that svm-trace reports for one part of its work."""
        results: list[dict[str, Any]] = []

        def once() -> float:
            quiet = ["--no-plot", "--format", "json", "--timings"]
            results.append(json.loads(self.run(self.binary, data.save(self.folder), *quiet, *options)))
            return float(results[-1]["seconds"][part])

        seconds = best_of(once)
        return Timing(seconds, sum(machine["solver"]["primal_objective"] for machine in results[0]["machines"]))

    def difference(self, ours: Timing, *others: Timing) -> str:
        """How far our objective is above the lowest of theirs, relative to it."""
        finished = [other.objective for other in others if other.objective is not None]
        if not finished or ours.objective is None:
            return ""
        excess = (ours.objective - min(finished)) / abs(min(finished))
        self.disagreements += abs(excess) > AGREEMENT
        return f"{excess:+.0e}"

    def halves(self, data: Workload) -> tuple[Workload, Workload]:
        cut = len(data.y) * 67 // 100
        return data.shuffled(0, cut), data.shuffled(cut, len(data.y))

    def iris(self) -> Iterator[Row]:
        yield ["iris, whole process", "svm-trace", "Python", "ratio", "peak MB"]
        command = [self.binary, "iris", "--kernel", "poly"]
        ours, python = self.whole(*command), self.whole(sys.executable, HERE / "iris_in_python.py")
        yield [
            "with PNG",
            f"{ours:.3g}",
            f"{python:.3g}",
            ratio(Timing(python), ours),
            f"{self.megabytes(*command):.0f}",
        ]
        yield ["HTML handout", f"{self.whole(*command, '-o', 'iris.html'):.3g}", "", "", ""]

    def large(self) -> list[Workload]:
        return [data for data in self.data if len(data.y) >= 2000]

    def fits(self, title: str, each: list[Workload], kernels: list[str], costs: list[int]) -> Iterator[Row]:
        """Each cell is a ratio to the faster of LIBSVM and oneDAL, with our seconds."""
        settings, ratios = list(itertools.product(kernels, costs)), []
        yield [title, "size", *[f"{kernel}, C = {c}" for kernel, c in settings]]
        for data in each:
            cells = []
            for kernel, c in settings:
                constants = ["--degree", 3, "--coef", 1, "--gamma", 1 / data.x.shape[1]]
                ours = self.ours("fit", data, "--test-size", 0, "--kernel", kernel, "-C", c, *constants)
                onedal = rivals.fit("oneDAL", data, kernel, c, self.limit)
                libsvm = rivals.fit("LIBSVM", data, kernel, c, min(self.limit, 2 * onedal.seconds))
                best = min(onedal, libsvm, key=lambda timing: timing.seconds)
                self.difference(ours, libsvm, onedal)
                ratios.append(best.seconds / ours.seconds)
                cells.append(f"{ratio(best, ours.seconds, best.objective is None)} ({shown(ours)})")
            yield [data.name.removesuffix(f"-0-{len(data.y)}"), "{:,} × {:,}".format(*data.x.shape), *cells]
        yield summary(ratios, 2 + len(settings))

    def small(self) -> Iterator[Row]:
        each = [data.shuffled(0, rows) for data in self.data for rows in (500, 1000)]
        return self.fits("polished fit", each, ["linear", "poly", "rbf"], [1])

    def fit(self) -> Iterator[Row]:
        return self.fits("large fit", self.large(), ["poly", "rbf"], [1, 100])

    def wide(self) -> Iterator[Row]:
        return self.fits("wide fit", workloads.wide(), ["poly", "rbf"], [1, 100])

    def linear(self) -> Iterator[Row]:
        yield ["linear fit", "size", "svm-trace", "ratio to LIBLINEAR"]
        ratios = []
        for data in [*self.large(), workloads.text(20_000, 500_000, 150)]:
            ours = self.ours("fit", data, "--test-size", 0, "--kernel", "linear")
            ratios.append(rivals.liblinear(data, self.limit) / ours.seconds)
            yield [data.name, "{:,} × {:,}".format(*data.x.shape), shown(ours), f"{ratios[-1]:.1f}×"]
        yield summary(ratios, 4)

    def machines(self) -> Iterator[Row]:
        machines, ratios = ["nu-svc", "svr", "nu-svr", "one-class"], []
        yield ["other machines", "rows", *machines]
        for data in [data.shuffled(0, 8000) for data in self.large() if data.y.max() == 1 and data.y.mean() > 0.2]:
            cells = []
            for machine in machines:
                own = data.as_regression() if "svr" in machine else data
                nu = [] if machine == "svr" else ["--nu", rivals.NU]
                ours = self.ours("fit", own, "--test-size", 0, "--type", machine, *nu)
                ratios.append(rivals.other_machine(machine, own, self.limit) / ours.seconds)
                cells.append(f"{ratios[-1]:.1f}× ({shown(ours)})")
            yield [data.name.removesuffix("-0-8000"), str(len(data.y)), *cells]
        yield summary(ratios, 6)

    def saved(self) -> Iterator[Row]:
        yield ["predict, whole command", "training rows", "new rows", "svm-trace", "ratio to svm-predict"]
        for data in self.data:
            train = data.shuffled(0, 4000)
            new = Workload(f"{data.name}-new", np.resize(data.x, (10_000, data.x.shape[1])), np.resize(data.y, 10_000))
            self.run(self.binary, train.save(self.folder), "--test-size", 0, "--no-plot", "--save", "model.json")
            self.run("svm-train", "-q", train.save(self.folder), "model")
            ours = self.whole(self.binary, "predict", "model.json", new.save(self.folder), "-o", "out.csv")
            theirs = self.whole("svm-predict", new.save(self.folder), "model", "out")
            yield [data.name, str(len(train.y)), "10000", f"{ours:.3g}", ratio(Timing(theirs), ours)]

    def crawl(self) -> Iterator[Row]:
        yield ["unscaled, polynomial kernel", "seconds", "outcome"]
        for data in [workloads.unscaled(data.shuffled(0, 5000)) for data in self.large() if data.y.max() == 1]:
            command = [str(self.binary), str(data.save(self.folder)), "--kernel", "poly", "--no-plot"]
            start, status = time.perf_counter(), subprocess.run(command, capture_output=True, check=False).returncode
            yield [data.name.split("-0-")[0], f"{time.perf_counter() - start:.2g}", "gave up" if status else "solved"]

    def predict(self) -> Iterator[Row]:
        yield ["predict", "svm-trace", "oneDAL", "ratio"]
        for data in self.data:
            train, test = self.halves(data)
            ours, onedal = self.ours("predict", train, "--test", test.save(self.folder)), rivals.predict(train, test)
            yield [data.name, shown(ours), f"{onedal:.3g}", ratio(Timing(onedal), ours.seconds)]

    def command(self) -> Iterator[Row]:
        yield ["whole command", "rows", "svm-trace", "svm-train, svm-predict", "ratio", "peak MB"]
        for data in self.data:
            train, test = (half.save(self.folder) for half in self.halves(data))
            command = [self.binary, train, "--test", test]
            ours = self.whole(*command)
            theirs = self.whole("svm-train", "-q", "-m", 2000, train, "model") + self.whole(
                "svm-predict", test, "model", "out"
            )
            results = [ratio(Timing(theirs), ours), f"{self.megabytes(*command):.0f}"]
            yield [data.name, str(len(data.y)), f"{ours:.3g}", f"{theirs:.3g}", *results]

    def clarabel(self) -> Iterator[Row]:
        yield ["--solver clarabel", "rows", "svm-trace", "cvxopt", "ratio", "objective"]
        for data in [data for data in self.data if data.y.max() == 1 and len(data.y) >= 2000][:2]:
            for part in (data.shuffled(0, 1000), data.shuffled(0, 2000)):
                ours, theirs = self.ours("fit", part, "--test-size", 0, "--solver", "clarabel"), rivals.cvxopt_fit(part)
                results = [ratio(theirs, ours.seconds), self.difference(ours, theirs)]
                yield [data.name, str(len(part.y)), shown(ours), shown(theirs), *results]

    def sweep(self) -> Iterator[Row]:
        yield ["sweep, 3 × 3", "rows", "svm-trace", "GridSearchCV", "ratio"]
        ratios = []
        for data in self.data:
            part = data.shuffled(0, 4000)
            grid = {"C": [0.1, 1.0, 10.0], "gamma": [factor / data.x.shape[1] for factor in (0.3, 1, 3)]}
            lists = ["-C", ",".join(map(str, grid["C"])), "--gamma", ",".join(map(str, grid["gamma"]))]
            ours = self.whole(self.binary, "sweep", part.save(self.folder), "--test-size", 0, *lists)
            theirs = rivals.grid_search(part, grid)
            ratios.append(theirs / ours)
            yield [data.name, str(len(part.y)), f"{ours:.3g}", f"{theirs:.3g}", ratio(Timing(theirs), ours)]
        yield summary(ratios, 5)

    def scale(self) -> Iterator[Row]:
        yield ["generated rows", "seconds", "peak MB"]
        data = workloads.dense("scale", 100_000, 20, 2)
        for rows in (10_000, 100_000):
            command = [self.binary, data.shuffled(0, rows).save(self.folder), "--test-size", 0]
            yield [str(rows), f"{self.whole(*command):.3g}", f"{self.megabytes(*command):.0f}"]

    def tiles(self) -> Iterator[Row]:
        """Predicting with an RBF model is nothing but kernel tiles, at two operations for each feature."""
        yield ["kernel tiles, features", "GFLOP/s", "NumPy's matrix product", "share"]
        for features in (16, 128, 784):
            data = workloads.dense(f"tiles-{features}", 12_000, features, 2)
            train, test = data.shuffled(0, 4000), data.shuffled(4000, 12_000)
            # At so small a C every row of the smaller class, and as many of the other, is a support vector.
            support = 2 * min(train.y.sum(), len(train.y) - train.y.sum())
            seconds = self.ours("predict", train, "--test", test.save(self.folder), "-C", 1e-3).seconds
            ours, theirs = 2e-9 * support * len(test.y) * features / seconds, rivals.matrix_product_rate()
            yield [str(features), f"{ours:.0f}", f"{theirs:.0f}", f"{ours / theirs:.0%}"]


def main() -> None:
    parts = ["iris", "small", "fit", "wide", "linear", "machines", "crawl", "predict", "saved", "command"]
    parts += ["scale", "tiles", "clarabel", "sweep"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", help=f"{workloads.read.__doc__} Without any, data is generated.")
    parser.add_argument("--bin", type=Path, default=HERE.parent / "target/release/svm-trace")
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--limit", type=float, default=60, help="seconds after which a rival's fit is stopped")
    options = parser.parse_args()
    data = [workloads.read(file) for file in options.files] or workloads.generated()
    print(f"Seconds on {os.cpu_count()} cores.")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.bin.resolve(), Path(folder), data, options.limit)
        for part in options.only or parts:
            print()
            for at, row in enumerate(getattr(bench, part)()):
                print("| " + " | ".join(row) + " |", *["|---" * len(row) + "|"] * (at == 0), sep="\n", flush=True)
    if bench.disagreements:
        sys.exit(f"{bench.disagreements} objectives differ by more than {AGREEMENT}")


if __name__ == "__main__":
    main()
