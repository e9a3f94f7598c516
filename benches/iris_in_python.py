"""The job of `svm-trace iris --kernel poly` as it is usually done: scikit-learn's data, cvxopt, matplotlib."""

import matplotlib.pyplot as plt
import numpy as np
from dual_qp import solve_dual
from sklearn.datasets import load_iris

iris = load_iris()
kept = iris.target != 0
x = iris.data[kept] / np.linalg.norm(iris.data[kept], axis=1, keepdims=True)
y = np.where(iris.target[kept] == 2, 1.0, -1.0)
train, test = np.split(np.random.default_rng(0).permutation(len(y)), [67])

kernel = (x @ x[train].T + 1) ** 4
alpha, result = solve_dual(kernel[train], y[train], 1.0)
outputs = kernel @ (alpha * y[train])
predicted = np.sign(outputs + result["y"][0])
print(kernel[train], result, alpha, x[train][alpha > 1e-5], sep="\n")
print("Accuracy:", np.mean(predicted[test] == y[test]))

centred = x - x.mean(axis=0)
flat = centred @ np.linalg.svd(centred, full_matrices=False)[2][:2].T
plt.figure(figsize=(8, 5.6))
plt.scatter(flat[:, 0], flat[:, 1], c=predicted)
plt.title("Support vector machine")
plt.savefig("iris-python.png", dpi=200)
