"""The table in the docs of the options that match other software."""

import json
import re

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

import pcasteps
from pcasteps.cli.main import main
from tests.programs import needs, run
from tests.samples import ROOT, random_rows

X = np.array(random_rows(12, 3, seed=4)) * (1, 3, 0.5) + (0, 4, -2)
ROWS = re.findall(
    r"^\| (R|scikit-learn|MATLAB) \| `(.*)` \| `(.*)` \|",
    (ROOT / "docs/conventions.md").read_text("utf-8"),
    re.MULTILINE,
)


def in_r(call):
    script = f"""X <- matrix(c({", ".join(map(str, X.ravel()))}), ncol = 3, byrow = TRUE)
    p <- {call}; options(digits = 15)
    cat(p$sdev^2, p$rotation, p$loadings, t(rbind(p$x, p$scores)))"""
    numbers = np.array(run("Rscript", "-", input=script).split(), dtype=float)
    return numbers[:3], numbers[3:12].reshape(3, 3), numbers[12:].reshape(-1, 3)


def in_scikit_learn(call):
    data = StandardScaler().fit_transform(X) if "Scaler" in call else X
    fit = PCA().fit(data)
    return fit.explained_variance_, fit.components_, fit.transform(data)


def as_matlab_documents(call):
    """An SVD of the centred data, variances over n − 1, and each largest coefficient positive."""
    data = (X - X.mean(axis=0)) / (X.std(axis=0, ddof=1) if "zscore" in call else 1)
    _, singular, vectors = np.linalg.svd(data)
    vectors = np.array([v * np.sign(v[abs(v).argmax()]) for v in vectors])
    return singular**2 / (len(X) - 1), vectors, data @ vectors.T


@pytest.mark.parametrize(
    ("software", "call", "options"),
    [pytest.param(*row, marks=[needs("Rscript")] if row[0] == "R" else []) for row in ROWS],
)
def test_the_options_match(software, call, options, capsys):
    points = " ".join(str(tuple(row)) for row in X.tolist())
    main(["solve", "--points", points, "--digits=9", "--format=json", *options.split()])
    answers = json.loads(capsys.readouterr().out)["answers"]
    values, vectors, scores = (
        np.array(answers[name], dtype=float) for name in ("eigenvalues", "eigenvectors", "scores")
    )
    other = {"R": in_r, "scikit-learn": in_scikit_learn, "MATLAB": as_matlab_documents}[software](
        call
    )
    signs = np.ones(3) if "--sign" in options else np.sign((vectors * other[1]).sum(axis=1))
    for ours, theirs in zip((values, vectors * signs[:, None], scores * signs), other, strict=True):
        assert np.allclose(ours, theirs, 0, 1e-7)


def test_the_table_has_all_three():
    assert {row[0] for row in ROWS} == {"R", "scikit-learn", "MATLAB"}


def test_scikit_learn_agrees_on_every_sign_that_no_tie_decides():
    for seed in range(20):
        data = random_rows(8, 2, seed)
        ours = pcasteps.solve(data, standardize=True, sd="population", sign="largest").components
        theirs = PCA().fit(StandardScaler().fit_transform(data)).components_
        for mine, other in zip(ours, theirs, strict=True):
            is_tied = mine.max() == -mine.min()
            assert np.allclose(mine, other) or (is_tied and np.allclose(mine, -other))
