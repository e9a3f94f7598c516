"""The data that every contestant gets: read from files, or generated."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.datasets import dump_svmlight_file, load_svmlight_file, make_classification
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import scale


@dataclass
class Workload:
    name: str
    x: Any
    """An array, or a sparse matrix."""
    y: NDArray[Any]
    """Classes numbered from 0, or targets."""

    def shuffled(self, start: int, stop: int) -> "Workload":
        rows = np.random.default_rng(0).permutation(len(self.y))[start:stop]
        return Workload(f"{self.name}-{start}-{stop}", self.x[rows], self.y[rows])

    def as_regression(self) -> "Workload":
        """The feature with the most distinct values becomes the target."""
        target = max(range(self.x.shape[1]), key=lambda k: len(np.unique(self.x[:, k])))
        return Workload(f"{self.name}-target", np.delete(self.x, target, axis=1), self.x[:, target].copy())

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


def text(rows: int, words: int, length: int) -> Workload:
    """Two topics' documents as tf-idf, with words by Zipf's law and one label in twenty wrong."""
    random = np.random.default_rng(0)
    y = random.integers(2, size=rows)
    chances = np.exp(random.normal(0, 0.3, (2, words))) / np.arange(10, words + 10)
    drawn = [random.choice(words, (rows, length), p=topic / topic.sum()) for topic in chances]
    columns = np.where(y[:, None] == 1, *drawn)
    columns[0, 0] = words - 1
    counts = csr_matrix((np.ones(columns.size), (np.arange(rows).repeat(length), columns.ravel())), (rows, words))
    x = TfidfTransformer().fit_transform(counts)
    x.data = x.data.round(6)
    return Workload(f"text-{rows}x{words}", x, y ^ (random.random(rows) < 0.05))


def wide() -> list[Workload]:
    return [dense(f"dense-{rows}x{width}", rows, width, 2) for rows, width in [(8000, 150), (6000, 500), (3000, 1000)]]


def unscaled(data: Workload) -> Workload:
    """With columns in units from 1 to 1,000."""
    return Workload(f"{data.name}-unscaled", (data.x * np.logspace(0, 3, data.x.shape[1])).round(4), data.y)


def generated() -> list[Workload]:
    sparse = dense("sparse", 12_000, 200, 2)
    sparse.x = (sparse.x > 1.3).astype(float)
    return [dense("narrow", 3_000, 8, 2), dense("wide", 12_000, 40, 2), dense("ten-classes", 8_000, 20, 10), sparse]
