"""The variants are pleasant and varied. Everything is recomputed here from the printed rows."""

from collections import Counter
from fractions import Fraction
from math import isqrt

import numpy as np
import pytest

import pcasteps
from pcasteps import OptionError


def worked(variant, divisor="none", center=True):
    data = np.array(variant.rows, dtype=float)
    deviations = data - data.mean(axis=0) if center else data
    matrix = deviations.T @ deviations / {"none": 1, "n": len(data), "n-1": len(data) - 1}[divisor]
    values, columns = np.linalg.eigh(matrix)
    return data, matrix, values[::-1], columns.T[::-1]


def is_whole(values):
    return np.allclose(values, np.round(values), rtol=0, atol=1e-8)


@pytest.mark.parametrize("divisor", ["none", "n", "n-1"])
@pytest.mark.parametrize(("features", "size"), [(2, 4), (2, 5), (2, 8), (3, 4), (3, 5), (3, 7)])
def test_a_class_of_easy_variants(features, size, divisor):
    variants = pcasteps.generate(
        count=200, seed=size, features=features, size=size, divisor=divisor
    ).variants
    matrices, spectra, directions, signs = set(), set(), Counter(), set()
    for variant in variants:
        data, matrix, values, vectors = worked(variant, divisor)
        means = data.mean(axis=0)
        assert data.shape == (size, features)
        assert all(map(is_whole, (data, means, matrix, values)))
        assert abs(data - means).max() <= 9 and values[0] < 150 and values[-1] > 0.5
        assert np.diff(values).max() < -0.5
        # A lost sign would show in every cross term, and a direction with a 1 in it is too long.
        assert matrix.all() and abs(vectors).max() < 0.999
        for vector in vectors / abs(vectors).max(axis=1, keepdims=True):
            assert any(is_whole(k * vector) for k in range(1, 8))
        assert abs(worked(variant, divisor, center=False)[3][0] @ vectors[0]) < 1 - 1e-9
        matrices.add(str(matrix.round().tolist()))
        spectra.add(str(values.round()))
        directions[str(np.outer(vectors[0], vectors[0]).round(6) + 0.0)] += 1
        signs.add(matrix[0, 1] > 0)
    assert len(matrices) == len({variant.code for variant in variants}) == 200
    assert len(spectra) >= 60 and max(directions.values()) <= 30 and len(signs) == 2


@pytest.mark.parametrize("features", [2, 3])
def test_medium_has_one_short_surd(features):
    for variant in pcasteps.generate(count=40, seed=1, features=features, level="medium").variants:
        data, matrix, values, _ = worked(variant)
        assert is_whole(data.mean(axis=0)) and is_whole(matrix)
        larger, smaller = (value for value in values if not is_whole(value))
        square = round((larger - smaller) ** 2)
        assert any(isqrt(square // r) ** 2 * r == square for r in range(2, 18))


@pytest.mark.parametrize("options", [{"level": "hard"}, {"standardize": True, "features": 3}])
def test_hard_has_one_decimal_and_is_well_conditioned(options):
    for variant in pcasteps.generate(count=40, seed=1, **options).variants:
        assert all(len(cell.partition(".")[2]) == 1 for row in variant.rows for cell in row)
        for column in zip(*variant.rows, strict=True):
            assert (10 * sum(map(Fraction, column)) / len(column)).denominator == 1
        data, _, values, _ = worked(variant)
        if "standardize" in options:
            values = np.linalg.eigvalsh(np.corrcoef(data.T))[::-1]
        assert values[0] < 20 * values[-1] and (values[:-1] > 1.5 * values[1:]).all()


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize("features", [2, 3])
@pytest.mark.parametrize("case", ["repeated", "singular", "diagonal"])
def test_a_special_case_is_that_case_and_no_other(case, features, level):
    options = {"features": features, "case": case, "level": level, "divisor": "n-1"}
    for variant in pcasteps.generate(count=10, seed=2, **options).variants:
        data, matrix, values, _ = worked(variant, "n-1")
        assert is_whole(data) == (level == "easy")
        assert (np.diff(values) > -1e-9).sum() == (case == "repeated")
        assert (values < 1e-9).sum() == (case == "singular")
        is_diagonal = np.allclose(matrix, np.diag(np.diag(matrix)))
        assert is_diagonal == (case == "diagonal" or (case, features) == ("repeated", 2))


def test_without_centring_the_raw_matrix_is_the_whole_one():
    assignment = pcasteps.generate(count=20, seed=3, center=False, divisor="n")
    assert "means" not in assignment.asked
    for variant in assignment.variants:
        data, matrix, values, _ = worked(variant, "n", center=False)
        assert is_whole(matrix) and is_whole(values) and data.mean(axis=0).all()


def test_the_seed_decides_the_set_and_a_fresh_one_is_recorded():
    first, other = pcasteps.generate(count=3), pcasteps.generate(count=3)
    assert pcasteps.generate(count=3, seed=first.to_dict()["seed"]).variants == first.variants
    assert other.variants != first.variants


def test_a_large_set_has_distinct_codes_without_look_alikes():
    variants = pcasteps.generate(count=2000, seed=1).variants
    codes = {variant.code for variant in variants}
    assert len(codes) == len({variant.rows for variant in variants}) == 2000
    assert not set("".join(codes)) & set("0OQ1IL2Z5S6G8BUV")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 200, "size": 3, "divisor": "n"}, r"Only \d+ .* A `size` of 5 to 8"),
        ({"features": 3, "size": 3}, "Choose 4 to 20"),
        ({"features": 4}, "2 or 3 variables"),
        ({"standardize": True, "level": "easy"}, 'Use level="hard"'),
        ({"count": 10_001}, "Choose 1 to 10,000"),
        ({"count": 2, "roster": ["Alpha"]}, "Leave one of them out"),
        ({"ask": "means,beauty"}, "can't be asked"),
        ({"digits": 99}, "out of range"),
        ({"flip": 3}, "there are 2 components"),
        ({"levle": "easy"}, "not an option"),
    ],
)
def test_what_cannot_be_had_says_what_to_change(options, message):
    with pytest.raises(OptionError, match=message):
        pcasteps.generate(seed=1, **options)
