"""The same answers as scikit-learn and R's prcomp and FactoMineR, up to the sign of a component."""

import functools
import json
import random
import shutil
import subprocess

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from tests.promises.cases import Case, numbers, typed
from tests.promises.checking import assert_sound

PRCOMP = """
x <- read.csv(file("stdin"), header = FALSE)
for (p in list(prcomp(x), prcomp(x, scale. = TRUE), prcomp(x, center = FALSE)))
  cat(sprintf("%.17g", c(p$sdev^2, p$rotation, t(p$x))), "\\n")
"""
FACTOMINER = """
if (!requireNamespace("FactoMineR", quietly = TRUE)) quit()
x <- read.csv(file("stdin"), header = FALSE)
for (scaled in c(FALSE, TRUE)) with(FactoMineR::PCA(x, scaled, ncol(x), ind.sup = 1, graph = FALSE),
  cat(sprintf("%.17g", c(eig[, 1], eig[, 3] / 100, svd$vs * sqrt(nrow(x) - 1), ind.sup$coord,
  var$coord, var$cor, var$contrib / 100, var$cos2,
  t(ind$coord), t(ind$contrib) / 100, t(ind$cos2))), "\\n"))
"""
USUAL = ("eigenvalues", "explained_ratio", "eigenvectors", "scores")
# In the order that the script prints them.
LISTS = ("eigenvalues", "cumulative", "singular_values", "new_point_scores")
OF_VARIABLES = ("loadings", "correlations", "variable_contributions", "variable_cos2")
OF_POINTS = ("scores", "contributions", "cos2")
each_data_set = pytest.mark.parametrize("name", ["iris", "mtcars", "2", "3", "4", "7"])


def run_r(script, text=""):
    if not shutil.which("Rscript"):
        pytest.skip("Rscript is not installed")
    command = ["Rscript", "--vanilla", "-e", script.strip().replace("\n  ", " ").replace("\n", ";")]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


@functools.cache
def rows_of(name):
    """A classic data set, or random data with this many variables."""
    if name == "iris":
        return typed(load_iris().data.tolist())
    if name == "mtcars":
        text = run_r("write.table(mtcars, row.names = FALSE, col.names = FALSE)")
        return [line.split() for line in text.splitlines()]
    return typed(numbers(random.Random(name), int(name), 12))


def assert_agrees(case, eigenvalues, vectors, scores):
    answers = json.loads(case.solve().render("json"))["answers"]
    ours = {name: np.array(answers[name], float) for name in USUAL}
    signs = np.sign((ours["eigenvectors"] * vectors).sum(axis=1))
    close = functools.partial(np.testing.assert_allclose, rtol=1e-9, atol=1e-8)
    close(ours["eigenvalues"], eigenvalues)
    close(ours["explained_ratio"], eigenvalues / eigenvalues.sum())
    close(ours["eigenvectors"], vectors * signs[:, None])
    close(ours["scores"], scores * signs)


@each_data_set
@pytest.mark.parametrize("scaling", [{}, {"standardize": True, "sd": "population"}], ids=str)
def test_scikit_learn(name, scaling):
    data = np.array(rows_of(name), float)
    data = StandardScaler().fit_transform(data) if scaling else data
    pca = PCA(svd_solver="full").fit(data)
    case = Case(rows_of(name), {"divisor": "n-1", "digits": 9} | scaling)
    assert_agrees(case, pca.explained_variance_, pca.components_, pca.transform(data))


@each_data_set
def test_prcomp(name):
    rows = rows_of(name)
    size = len(rows[0])
    results = run_r(PRCOMP, "".join(",".join(row) + "\n" for row in rows)).splitlines()
    for line, options in zip(results, [{}, {"standardize": True}, {"center": False}], strict=True):
        values = np.array(line.split(), float).reshape(-1, size)
        case = Case(rows, {"divisor": "n-1", "digits": 9} | options)
        assert_agrees(case, values[0], values[1 : size + 1], values[size + 1 :])


def differences_from_factominer(name):
    """The largest in each answer, unscaled and scaled. The first row is a new point."""
    new, *rows = rows_of(name)
    results = run_r(FACTOMINER, "".join(",".join(row) + "\n" for row in (new, *rows))).splitlines()
    if not results:
        pytest.skip("FactoMineR is not installed")
    for line, is_scaled in zip(results, (False, True), strict=True):
        values, size = np.array(line.split(), float).reshape(-1, len(new)), len(new)
        theirs = dict(zip(LISTS, values, strict=False))
        theirs |= zip(OF_VARIABLES, np.split(values[4 : 4 + 4 * size], 4), strict=True)
        theirs |= zip(OF_POINTS, np.split(values[4 + 4 * size :], 3), strict=True)
        options = {"divisor": "n", "digits": 12, "ask": ",".join(theirs), "standardize": is_scaled}
        answers = Case(rows, options | {"project": f"({','.join(new)})"}).solve().answers
        signs = np.sign((np.array(answers["scores"], float) * theirs["scores"]).sum(axis=0))
        turned = dict.fromkeys(("scores", "new_point_scores"), signs)
        turned |= dict.fromkeys(("loadings", "correlations"), signs[:, None])
        for key, expected in theirs.items():
            yield key, np.abs(np.array(answers[key], float) * turned.get(key, 1) - expected).max()


@each_data_set
def test_factominer(name):
    assert [(key, gap) for key, gap in differences_from_factominer(name) if not gap < 1e-9] == []


@each_data_set
@pytest.mark.parametrize("options", [{"divisor": "n-1"}, {"standardize": True, "components": 2}])
def test_both_promises_hold(name, options):
    assert_sound(Case(rows_of(name), options))
