"""LIBSVM, LIBLINEAR, oneDAL and cvxopt, each timed in a process of its own so that a slow one can be stopped."""

import itertools
import multiprocessing
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import sklearn.svm
import sklearnex.svm
from dual_qp import solve_dual
from scipy.sparse import csr_matrix, issparse
from sklearn.metrics.pairwise import pairwise_kernels, rbf_kernel
from sklearn.model_selection import GridSearchCV
from workloads import Workload

LIBRARIES = {"LIBSVM": sklearn.svm, "oneDAL": sklearnex.svm}
MACHINES = {"c-svc": "SVC", "nu-svc": "NuSVC", "svr": "SVR", "nu-svr": "NuSVR", "one-class": "OneClassSVM"}
NU = 0.3


@dataclass
class Timing:
    seconds: float
    objective: float | None = None
    """None if it was stopped, in which case `seconds` is a lower bound."""


def best_of(work: Callable[[], float]) -> float:
    """The least of the seconds that `work` reports: up to five runs, but one if it is slow."""
    runs = [work()]
    while len(runs) < 5 and sum(runs) < 1.5:
        runs.append(work())
    return min(runs)


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def isolated(work: Callable[[Callable[[], None]], Timing], limit: float) -> Timing:
    """`work` calls its argument after its first run. If that takes longer than `limit`, it is stopped."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("fork").Process(target=lambda: theirs.send(work(lambda: theirs.send(None))))
    process.start()
    theirs.close()
    # The extra half second is for starting up, so the bound that is reported stays true.
    timing: Timing = Timing(limit)
    if ours.poll(limit + 0.5):
        while (message := ours.recv()) is None:
            pass
        timing = message
    process.kill()
    process.join()
    return timing


def model(library: str, data: Workload, kernel: str, c: float) -> Any:
    return LIBRARIES[library].SVC(kernel=kernel, C=c, gamma=1 / data.x.shape[1], degree=3, coef0=1, cache_size=2000)


def objective(svc: Any, data: Workload) -> float:
    """½αᵀPα − Σα, summed over the pairs of classes."""
    vectors, classes, coefficients = data.x[svc.support_], data.y[svc.support_], np.asarray(svc.dual_coef_)
    kernel = partial(pairwise_kernels, metric=svc.kernel, filter_params=True, gamma=svc.gamma, degree=3, coef0=1)
    total = 0.0
    for a, b in itertools.combinations(range(classes.max() + 1), 2):
        weights = np.where(classes == a, coefficients[b - 1], coefficients[a]) * np.isin(classes, [a, b])
        x, weights = vectors[weights != 0], weights[weights != 0]
        for part in np.array_split(np.arange(len(x)), len(x) // 2000 + 1):
            total += 0.5 * weights[part] @ kernel(x[part], x) @ weights - np.abs(weights[part]).sum()
    return float(total)


def fit(library: str, data: Workload, kernel: str, c: float, limit: float) -> Timing:
    def work(report: Callable[[], None]) -> Timing:
        svc = model(library, data, kernel, c)

        def once() -> float:
            seconds = seconds_of(lambda: svc.fit(data.x, data.y))
            report()
            return seconds

        return Timing(best_of(once), objective(svc, data))

    return isolated(work, limit)


def seconds_to_fit(estimator: Any, x: Any, y: Any, limit: float) -> float:
    def work(report: Callable[[], None]) -> Timing:
        def once() -> float:
            with warnings.catch_warnings(action="ignore"):
                seconds = seconds_of(lambda: estimator.fit(x, y))
            report()
            return seconds

        return Timing(best_of(once))

    return isolated(work, limit).seconds


def other_machine(machine: str, data: Workload, limit: float) -> float:
    """The faster of the libraries that have it."""
    settings = {"gamma": 1 / data.x.shape[1], "cache_size": 2000} | ({} if machine == "svr" else {"nu": NU})
    for library in reversed(LIBRARIES.values()):
        if hasattr(library, MACHINES[machine]):
            limit = min(limit, seconds_to_fit(getattr(library, MACHINES[machine])(**settings), data.x, data.y, limit))
    return limit


def liblinear(data: Workload, limit: float) -> float:
    """It may stop short, at its 1,000 passes. It gets sparse rows wherever most values are 0."""
    x = data.x if issparse(data.x) or np.mean(data.x == 0) < 0.5 else csr_matrix(data.x)
    return seconds_to_fit(sklearn.svm.LinearSVC(loss="hinge", tol=1e-3, random_state=0), x, data.y, limit)


def predict(train: Workload, test: Workload) -> float:
    def work(report: Callable[[], None]) -> Timing:
        report()
        svc = model("oneDAL", train, "rbf", 1).fit(train.x, train.y)
        return Timing(best_of(lambda: seconds_of(lambda: svc.predict(test.x))))

    return isolated(work, 60).seconds


def cvxopt_fit(data: Workload) -> Timing:
    start = time.perf_counter()
    result = solve_dual(rbf_kernel(data.x), 2.0 * data.y - 1, 1.0)[1]
    return Timing(time.perf_counter() - start, result["primal objective"])


def grid_search(data: Workload, grid: dict[str, list[float]]) -> float:
    search = GridSearchCV(sklearn.svm.SVC(cache_size=2000), grid, cv=5, n_jobs=-1)
    return best_of(lambda: seconds_of(lambda: search.fit(data.x, data.y)))


def matrix_product_rate() -> float:
    """In GFLOP/s, in double precision on all cores."""
    matrix = np.random.default_rng(0).random((2000, 2000))
    return 2e-9 * 2000**3 / best_of(lambda: seconds_of(lambda: matrix @ matrix))
