"""The data that every contestant gets: read from files, or generated."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import dump_svmlight_file, load_svmlight_file, make_classification
from sklearn.preprocessing import scale


@dataclass
class Workload:
    name: str
    x: NDArray[Any]
    y: NDArray[Any]
    """Classes numbered from 0."""

    def shuffled(self, start: int, stop: int) -> "Workload":
        rows = np.random.default_rng(0).permutation(len(self.y))[start:stop]
        return Workload(f"{self.name}-{start}-{stop}", self.x[rows], self.y[rows])

    def save(self, folder: Path) -> Path:
        path = folder / f"{self.name}.svm"
        if not path.exists():
            dump_svmlight_file(self.x, self.y, str(path), zero_based=False)
        return path


def read(argument: str) -> Workload:
    """A LIBSVM file as it is, or a headerless CSV, standardised. Its label is last, or first with `PATH:first`."""
    path = Path(argument.removesuffix(":first"))
    lines = path.read_text(encoding="utf-8-sig").split()
    if "," in lines[0]:
        cells = np.array([line.split(",") for line in lines])
        labels, values = (cells[:, 0], cells[:, 1:]) if argument.endswith(":first") else (cells[:, -1], cells[:, :-1])
        x = scale(values.astype(float))
    else:
        sparse, labels = load_svmlight_file(str(path))
        x = sparse.toarray()
    return Workload(path.stem, np.ascontiguousarray(x.round(6)), np.unique(labels, return_inverse=True)[1])


def dense(name: str, rows: int, features: int, classes: int) -> Workload:
    x, y = make_classification(rows, features, n_informative=features // 2, n_classes=classes, random_state=0)
    return Workload(name, scale(x).round(6), y)


def generated() -> list[Workload]:
    sparse = dense("sparse", 12_000, 200, 2)
    sparse.x = (sparse.x > 1.3).astype(float)
    return [dense("narrow", 3_000, 8, 2), dense("wide", 12_000, 40, 2), dense("ten-classes", 8_000, 20, 10), sparse]
