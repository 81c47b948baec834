"""Each kind of question: its key agrees with numpy, and the key's answers get full marks."""

import csv
import json
import re
from pathlib import Path

import numpy as np
import pytest

import pcasteps
from pcasteps.cli.main import main

pytestmark = pytest.mark.filterwarnings("ignore::pcasteps.errors.LeftOutWarning")

ARRESTS = "examples/usarrests.csv"
STORIES = Path("examples/stories")
POINT = "new_point_scores,new_point_reconstruction,new_point_distance"
SHARES = "total,explained,cumulative,mean_eigenvalue,kept,squared_error"


def value(text):
    """Of a given line's right side, which is our own text."""
    rows = [eval(f"[{row}]", {"sqrt": np.sqrt}) for row in text.strip("[]").split(";")]
    return np.array(rows, dtype=float).squeeze()


def with_numpy(record, variant):
    """Every answer, from what assignment.json says that the student is given."""
    told = record.get("problem", {}) | variant
    given = {k: value(v) for k, v in (line.split(" = ") for line in told.get("given", ()))}
    convention, size, by = record["convention"], record["features"], 1
    means, sds, matrix = given.get("mean", 0), given.get("sd", 1), given.get("S")
    if "matrix" in told:
        matrix = np.array(told["matrix"], dtype=float)
    if "rows" in told:
        data = np.array(told["rows"], dtype=float)
        by = {"none": 1, "n": len(data), "n-1": len(data) - 1}[convention["divisor"]]
        means, matrix = data.mean(axis=0), np.cov(data.T) * (len(data) - 1) / by
    if matrix is None:
        values = given["eigenvalues"]
        vectors = np.array([given.get(f"v{k + 1}", np.zeros(size)) for k in range(size)])
    else:
        if convention["standardize"]:
            sds = np.sqrt(matrix.diagonal())
            matrix = matrix / np.outer(sds, sds)
        values, columns = np.linalg.eigh(matrix)
        values = values[::-1]
        vectors = np.array([v * np.sign(v[abs(v) > 1e-9][0]) for v in columns.T[::-1]])
    cumulative, keep = values.cumsum() / values.sum(), record.get("keep")
    kept = record.get("components", 1)
    if keep:
        short = values > values.mean() if keep == "kaiser" else cumulative < float(keep[:-1]) / 100
        kept = short.sum() + (keep != "kaiser")
    point = (np.array(told.get("project", record.get("project", [0] * size)), float) - means) / sds
    along = np.array(told.get("along", record.get("along", [1] * size)), dtype=float)
    rebuilt = point @ vectors[:kept].T @ vectors[:kept]
    return {
        "means": means,
        "matrix": None if matrix is None else matrix[np.triu_indices(size)],
        "eigenvalues": values,
        **{f"v{k}": vector for k, vector in enumerate(vectors, 1)},
        "explained": cumulative[0],
        "cumulative": cumulative,
        "total": values.sum(),
        "mean_eigenvalue": values.mean(),
        "kept": kept,
        "squared_error": by * values[kept:].sum(),
        "loadings": np.sqrt(values)[:, None] * vectors,
        "variance_along": values @ (vectors @ along) ** 2 / (along @ along),
        "new_point_scores": vectors @ point,
        "new_point_reconstruction": means + sds * rebuilt,
        "new_point_distance": np.linalg.norm(point - rebuilt),
    }


def worked(**options):
    record = pcasteps.generate(**{"count": 30, "seed": 1} | options).to_dict()
    return [(variant, with_numpy(record, variant)) for variant in record["variants"]]


def typed(name, numbers, size):
    if name == "loadings":
        rows = (" ".join(numbers[k : k + size]) for k in range(0, len(numbers), size))
        return f"[{'; '.join(rows)}]"
    return ", ".join(numbers)


@pytest.mark.parametrize(
    "options",
    [
        {"ask": f"means,vectors,{POINT},variance_along", "keep": "80%", "divisor": "n-1"},
        {"start": "matrix"},
        {"start": "matrix", "features": 3, "level": "medium", "ask": f"{POINT},variance_along"},
        {"start": "matrix", "standardize": True, "project": "(5,7)"},
        {"start": "eigenpairs", "features": 3, "components": 2, "ask": f"loadings,{POINT}"},
        {"start": "eigenpairs", "level": "medium", "along": "(1,1)"},
        {"start": "eigenpairs", "standardize": True, "story": STORIES / "flats.toml"},
        {"start": "eigenvalues", "keep": "80%", "ask": SHARES},
        {"start": "eigenvalues", "features": 7, "standardize": True, "keep": "kaiser"},
        {"data": "examples/exam.csv", "divisor": "n", "project": (5, 7)},
        {"data": [(1.2345, -2e-2), (3.5, 0.07), (0.25, 0.33), (2, 1)], "names": "a b,c"},
        {"data": "examples/block_matrix.csv", "matrix": True, "keep": "90%"},
        {"data": ARRESTS, "size": 6, "standardize": True, "ask": "v1,new_point_scores"},
        {"given": ["S = [5, 2; 2, 2]", "mean = (1, 2)"], "project": "(3, 3)"},
        {"given": "eigenvalues = 12, 6.8, 3.5, 1", "keep": "95%"},
    ],
    ids=lambda options: " ".join(map(str, options.values()))[:40],
)
def test_the_key_agrees_with_numpy_and_gets_full_marks(tmp_path, options):
    assignment = pcasteps.generate(tmp_path, roster=["Ann", "Bo"], seed=1, **options)
    record = json.loads((tmp_path / "assignment.json").read_text())
    keys = {one["code"]: one["answers"] for one in assignment.key().to_dict()["variants"]}
    with (tmp_path / "in.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["name", *assignment.asked])
        for variant in record["variants"]:
            true, key = with_numpy(record, variant), keys[variant["code"]]
            for name, numbers in key.items():
                expected = np.ravel(true[name])[: len(numbers)]
                assert np.array(numbers, float) == pytest.approx(expected, abs=5.1e-4), name
            cells = (typed(name, key[name], record["features"]) for name in assignment.asked)
            table.writerow([variant["student"]["name"], *cells])
    rows = pcasteps.grade(tmp_path / "assignment.json", tmp_path / "in.csv").gradebook
    assert [(row["score"], row["review"]) for row in rows] == [(len(assignment.asked), "")] * 2


def test_sums_and_fractions_are_stored_exactly(tmp_path):
    pcasteps.generate(tmp_path / "a", sums="n=6 x=12 y=-3 xx=63.5 yy=63 xy=-48", names="p,q")
    pcasteps.generate(tmp_path / "b", points="A(1/3, 2) B(3, 4) C(5, 9)")
    sums, points = (pcasteps.generate(tmp_path / name) for name in "ab")
    assert sums.solution(sums.variants[0]).matrix.tolist() == [[39.5, -42], [-42, 61.5]]
    assert points.variants[0].rows == (("1/3", "2"), ("3", "4"), ("5", "9"))
    assert "63.5" in sums.questions().render("text")
    assert re.search(r"B +3 +4", points.questions().render("text"))


@pytest.mark.parametrize("features", [2, 3])
def test_easy_starts_are_whole_and_all_differ(features):
    for start in ("matrix", "eigenpairs", "eigenvalues"):
        found = worked(start=start, features=features, ask="explained")
        assert len({one["given"][0] for one, _ in found}) == 30
        for one, true in found:
            assert not re.search(r"\.|sqrt", "".join(one["given"]))
            assert true["eigenvalues"] == pytest.approx(true["eigenvalues"].round())


@pytest.mark.parametrize(
    "source", [{"features": 3}, {"start": "eigenvalues"}, {"data": ARRESTS, "size": 6}]
)
def test_the_number_to_keep_is_never_in_doubt(source):
    source |= {"standardize": "data" in source}
    by_share = [true for _, true in worked(keep="80%", **source)]
    assert min(abs(true["cumulative"] - 0.8).min() for true in by_share) > 0.0199
    assert len({true["kept"] for true in by_share}) > 1
    for _, true in worked(keep="kaiser", **source):
        assert abs(true["eigenvalues"] / true["mean_eigenvalue"] - 1).min() > 0.0499


def test_samples_are_sound_rows_of_the_table_even_for_a_late_student(tmp_path):
    table = np.random.default_rng(1).integers(0, 3, (14, 2)).tolist()  # most samples are unsound
    names = [f"Student {letter}" for letter in "ABCDEFGHIJKL"]
    first = pcasteps.generate(tmp_path, table, size=4, roster=names[:-2], seed=1, format="json")
    later = pcasteps.generate(tmp_path, roster=names)
    assert later.variants[:-2] == first.variants
    matrices = set()
    for variant in later.variants:
        rows = np.array(variant.rows, dtype=int)
        assert all(rows.tolist().count(row) <= table.count(row) for row in rows.tolist())
        matrix = np.cov(rows.T)
        low, high = np.linalg.eigvalsh(matrix)
        assert matrix.diagonal().all() and high > 1.15 * low
        matrices.add(tuple((matrix.round(6) + 0.0).flat))
    assert len(matrices) == len(names)


def test_a_rerun_takes_the_same_problem_and_refuses_another(tmp_path):
    arguments = ["generate", "-o", str(tmp_path), "--keep", "0.8", "--format", "json"]
    assert main([*arguments, "examples/exam.csv"]) == main([*arguments, "examples/exam.csv"]) == 0
    assert pcasteps.generate(tmp_path, keep="80%").asked["kept"] == 1
    with pytest.raises(pcasteps.PcaStepsError, match="other data"):
        pcasteps.generate(tmp_path, "examples/six_points.csv")
    with pytest.raises(pcasteps.PcaStepsError, match="another `keep`"):
        pcasteps.generate(tmp_path, keep="kaiser")


def test_an_encoding_is_for_the_file_that_needs_it(tmp_path):
    (tmp_path / "data.csv").write_text("рост,вес\n1,2\n3,5\n4,4", "utf-8")
    (tmp_path / "class.csv").write_text("name\nИван Петров\n", "cp1251")
    made = pcasteps.generate(
        None, tmp_path / "data.csv", roster=tmp_path / "class.csv", encoding="cp1251"
    )
    assert made.to_dict()["variables"] == ["рост", "вес"]
    assert made.variants[0].student.name == "Иван Петров"


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"start": "eigenvalues", "keep": "85%"}, "at least 85% of the total"),
        ({"start": "matrix", "keep": "kaiser"}, "above the mean of the eigenvalues"),
        ({"features": 3, "components": 2, "ask": "reconstruction"}, "Keep the first 2 components"),
        ({"ask": "squared_error"}, "Keep only the first component"),
        ({"given": "S = [5 2; 2 2]", "project": "(3, -1)"}, "(3, −1), which is already centred"),
        ({"along": "3, 4"}, "direction is that of (3, 4)"),
        ({"given": ["singular values = 6, 2", "n = 5"], "divisor": "n-1"}, "the divisor n − 1"),
    ],
)
def test_the_sheet_says_what_the_student_needs(options, told):
    assert told in " ".join(pcasteps.generate(seed=1, **options).questions().render("text").split())


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"data": "examples/six_points.csv", "size": 5, "count": 9}, "Give it more rows"),
        ({"data": [(k, 1) for k in range(9)], "size": 4}, "a column is constant"),
        ({"data": [(k % 3, 1000 * k) for k in range(9)], "size": 4}, 'sign="largest"'),
        ({"data": "examples/exam.csv", "size": 9}, "out of range"),
        ({"data": "examples/exam.csv", "versions": 2}, "only one version"),
        ({"data": "examples/exam.csv", "level": "hard"}, "for generated exercises"),
        ({"data": "examples/exam.csv", "ask": "new_point_scores"}, "project"),
        ({"given": "R = [1 r; r 1]"}, "letters"),
        ({"given": "S = [5 2; 2 2]", "size": 4}, "rows of a table"),
        ({"given": "S = [4 2; 2 1]", "ask": "condition_number"}, "has no value"),
        ({"given": "scores = [2 0; -1 1; 0 -2]"}, "Name the questions"),
        ({"columns": "a,b"}, "Give the data too"),
        ({"start": "matrix", "ask": "matrix"}, "itself gives matrix"),
        ({"start": "matrix", "size": 6}, "start"),
        ({"start": "eigenvalues", "ask": "v1"}, "v1"),
        ({"start": "eigenvalues", "features": 11}, "Choose 2 to 10"),
    ],
)
def test_what_cannot_be_set_says_why(options, advice):
    with pytest.raises(pcasteps.PcaStepsError, match=advice):
        pcasteps.generate(seed=1, **options)


@pytest.mark.parametrize(
    "damage",
    [{"given": "S"}, {"given": ["S = [1, 0, 0; 0, 2, 0; 0, 0, 3]"]}, {"project": ["1e9", "2"]}],
)
def test_a_damaged_exercise_is_refused(tmp_path, damage):
    record = pcasteps.generate(start="matrix", ask="new_point_scores").to_dict()
    record["variants"][0] |= damage
    (tmp_path / "assignment.json").write_text(json.dumps(record))
    with pytest.raises(pcasteps.PcaStepsError, match="that generate wrote"):
        pcasteps.generate(tmp_path)
