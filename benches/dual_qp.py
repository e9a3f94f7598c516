"""The soft-margin dual handed to cvxopt as tutorials do it, with dense P and G."""

from typing import Any

import cvxopt
import numpy as np
from numpy.typing import NDArray


def solve_dual(kernel: NDArray[Any], y: NDArray[Any], c: float) -> tuple[NDArray[Any], dict[str, Any]]:
    n = len(y)
    p, q = np.outer(y, y) * kernel, -np.ones(n)
    g, h = np.vstack([-np.eye(n), np.eye(n)]), np.repeat([0.0, c], n)
    matrices = [cvxopt.matrix(m) for m in (p, q, g, h, y.reshape(1, n), 0.0)]
    result = cvxopt.solvers.qp(*matrices, options={"show_progress": False})
    return np.ravel(result["x"]), result
