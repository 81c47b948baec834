"""Marking scenarios. The exam data has S = [14 -11; -11 23] and λ = 30.3849, 6.6151."""

import pytest

import pcasteps
from tests.samples import EXAM

RIGHT = {
    "mean": "(8, 8.5)",
    "S": "[14 -11; -11 23]",
    "eigenvalues": "30.38, 6.62",
    "v1": "(11, -16.38)/sqrt(389.3)",
    "v2": "[0.83, 0.557]^T",
    "explained": "82.1%",
    "scores": "-4.31, 3.74, 5.69, -5.12",
}


def check(answers, data=EXAM, **options):
    return pcasteps.check(data, answers, **{"divisor": "n-1"} | options)


def verdicts(report):
    return {item.quantity: item.verdict for item in report.items if item.verdict != "correct"}


def test_right_work_gets_full_marks():
    report = check(RIGHT)
    assert (report.score, report.max_score, report.first_error, report.ok) == (7, 7, None, True)


@pytest.mark.parametrize(
    ("mistake", "answers"),
    [
        ("not_centered", "λ = 189.6252, 29.0415"),
        ("wrong_divisor", "λ = 22.7886, 4.9614"),
        ("wrong_divisor", "λ = 91.1546, 19.8454"),
        ("shift_without_n", "S = [78 57; 57 95.25]"),
        ("cross_term_sign", "S = [14 11; 11 23]"),
        ("wrong_scaling", "λ = 1.6130, 0.3870"),
        (
            "transposed_data",
            "S = [24.5 -14 -28 24.5; -14 8 16 -14; -28 16 32 -28; 24.5 -14 -28 24.5]",
        ),
        ("determinant_sign", "polynomial = λ^2 - 37λ + 443"),
        ("determinant_sign", "det = 443"),
        ("unsorted", "λ1 = 6.62\nλ2 = 30.38"),
        ("swapped_vectors", "λ = 30.38, 6.62\nv1 = (0.8303, 0.5574)"),
        ("entry_sign", "S = [14 -11; -11 23]\nv1 = (0.5574, 0.8303)"),
        ("not_normalized", "v1 = (-0.6714, 1)"),
        ("loadings", "v1 = (3.0725, -4.5765)"),
        ("zero_vector", "v1 = (0, 0)"),
        ("uncentered_scores", "scores = -6.90, 1.14, 3.09, -7.72"),
    ],
)
def test_a_known_mistake_is_named(mistake, answers):
    report = check(answers)
    assert report.marks.first_error.mistake == mistake
    assert report.max_score - report.score == 1


def test_mixed_standard_deviations():
    report = check("R = [1.333 -0.817; -0.817 1.333]", standardize=True, divisor=None)
    assert report.items[0].mistake == "mixed_sd"


def test_a_matrix_in_whole_numbers_is_rounded_too_early():
    rows = [(1, 2), (4, 3), (6, 9), (11, 8), (12, 15)]  # S = [21.7 21.1; 21.1 27.3]
    report = check("S = [22 21; 21 27]\nλ = 45.648, 3.352", rows)
    assert verdicts(report) == {"matrix": "wrong", "eigenvalues": "follow_through"}
    assert report.marks.first_error.mistake == "rounded_too_early"
    report = check("S = [21.7 21.1; 21.1 27.3]\nλ = 45.648, 3.352", rows)
    assert verdicts(report) == {"eigenvalues": "wrong"}
    assert report.marks.first_error.mistake == "rounded_too_early"


def test_a_cause_is_not_named_when_two_fit():
    (item,) = check("v1 = (0.5574, 0.8303)").items
    assert (item.mistake, set(item.candidates)) == (None, {"cross_term_sign", "entry_sign"})


@pytest.mark.parametrize(
    ("answers", "failed"),
    [
        ("λ = 31.5, 6.62", "trace"),
        ("λ = 28, 9", "determinant"),
        ("v1 = (0.28, -0.96)", "direction"),
        ("v1 = (0.1, -0.7)", "length"),
        ("S = [14 -11; -12 23]", "symmetry"),
        ("scores = -4.31, 3.74, 6.69, -5.12", "score_sum"),
        ("v1 = (0.557, -0.830)\nscores = 4.31, -3.74, -5.69, 5.12", "score_signs"),
    ],
)
def test_an_unknown_slip_gets_the_check_that_it_fails(answers, failed):
    error = check(answers).marks.first_error
    assert (error.candidates, error.check) == ((), failed)


def test_one_slip_costs_one_mark():
    slip = {"S": "[15 -11; -11 23]", "eigenvalues": "30.70, 7.30", "v1": "(0.574, -0.819)"}
    slip |= {"v2": "(0.819, 0.574)", "explained": "80.8%", "scores": "-4.34, 3.69, 5.74, -5.08"}
    report = check(RIGHT | slip)
    assert (report.score, report.first_error) == (6, "matrix")
    assert verdicts(report)["eigenvalues"] == "follow_through"


def test_later_answers_follow_a_faulty_step_that_was_not_written_down():
    report = check("λ = 189.63, 29.04\nv1 = (0.66, 0.75)\nexplained = 86.7%")
    assert list(verdicts(report).values()) == ["wrong", "follow_through", "follow_through"]


@pytest.mark.parametrize(
    ("values", "verdict"),
    [("30.82, 7.52", "follow_through"), ("35.67, -21.34", "wrong"), ("25, 3", "wrong")],
)
def test_a_wrong_mean_is_followed_through_but_excuses_nothing_else(values, verdict):
    report = check(f"mean = (9, 8.5)\nλ = {values}")
    assert verdicts(report) == {"means": "wrong", "eigenvalues": verdict}


def test_a_wrong_mean_is_followed_through_the_shift_formula():
    report = check("mean = (7, 8.5)\nS = [34 0.33; 0.33 23]")
    assert verdicts(report) == {"means": "wrong", "matrix": "follow_through"}


def test_two_slips_cost_two_marks():
    report = check("S = [10.5 -8.25; -8.25 17.25]\nλ = 22.79, 4.96\nv1 = (1, -1.49)")
    assert [item.mistake for item in report.items] == ["wrong_divisor", None, "not_normalized"]


def test_an_identity_matrix_earns_no_follow_through():
    answers = "S = [1 0; 0 1]\nλ = 1, 1\nv1 = (1, 0)\nv2 = (0, 1)\nexplained = 50%"
    assert check(answers).score == 0


def test_either_sign_is_right_if_the_scores_agree():
    assert check("v1 = (-0.557, 0.830)\nscores = 4.31, -3.74, -5.69, 5.12").ok


@pytest.mark.parametrize(
    ("answers", "mistake"),
    [
        ("v1 = (0.6, -0.8)", "rounded_too_early"),
        ("λ = 30, 7", "rounded_too_early"),
        ("v1 = (1, -1)", None),
    ],
)
def test_a_coarse_rounding_is_wrong(answers, mistake):
    (item,) = check(answers).items
    assert (item.verdict, item.mistake) == ("wrong", mistake)


def test_a_coarse_value_does_not_spoil_finer_ones_after_it():
    report = check("λ = 30, 7\nv1 = (0.5574, -0.8303)\nexplained = 82.12%")
    assert verdicts(report) == {"eigenvalues": "wrong"}


def test_a_step_redone_from_right_rounded_values_is_correct():
    report = check("S = [14.1 -10.9; -10.9 23.2]\nλ = 30.46, 6.84")  # 6.84 is 3% above 6.615
    assert report.ok
    assert report.to_dict()["items"][1]["moved_by_rounding"]
    assert check("λ = 30.46, 6.84").first_error == "eigenvalues"


@pytest.mark.parametrize("own", ["(0.521, -0.853)", "(0.633, -0.774)"])  # ∝ (11, -18), (9, -11)
def test_a_vector_may_come_from_either_row_with_a_wrong_eigenvalue(own):
    assert verdicts(check(f"λ = 32, 5\nv1 = {own}"))["v1"] == "follow_through"


def test_a_row_that_holds_only_rounding_excuses_no_vector():
    rows = [(0, 0), (2, 0), (1, 1)]  # S = [2/3 0; 0 2/9]
    answers = "S = [2/3 0; 0 2/9]\nλ = 0.667, 0.222\nv1 = (0, 1)"
    assert check(answers, rows, divisor="n").first_error == "v1"


def test_a_wrong_length_is_charged_once_and_a_wrong_direction_each_time():
    assert list(verdicts(check("v1 = (1, -1.49)\nv2 = (1.49, 1)")).values()) == [
        "wrong",
        "follow_through",
    ]
    assert check("v1 = (0.28, -0.96)\nv2 = (0.96, 0.28)").score == 0
    assert check("v1 = (0, 0)\nv2 = (0, 0)\nscores = 0, 0, 0, 0").score == 0


def test_the_ones_of_a_correlation_matrix_do_not_make_it_this_data_s():
    answers = "R = [1 -0.3; -0.3 1]\nλ = 1.3, 0.7"
    assert verdicts(check(answers, standardize=True))["eigenvalues"] == "wrong"
    report = check(f"sd = 3.742, 4.796\n{answers}", standardize=True)
    assert verdicts(report)["eigenvalues"] == "follow_through"


@pytest.mark.parametrize(
    "answers", ["x̄ = 8", "mean = 8", "var(x) = 14", "λ1 = 30.38", "v1,1 = 0.557"]
)
def test_one_entry_does_not_earn_its_quantity_s_mark(answers):
    report = check(answers)
    assert (report.score, report.max_score, report.items[0].verdict) == (0, 1, "missing")


@pytest.mark.parametrize(
    "answers",
    [
        "mean = (1000, 1000)\nS = [1312000 1311000; 1311000 1311000]\nλ = 2623000, 0",
        "λ = 1000, 1\nv1 = (-0.01, 1)\nexplained = 99.9%",
        "λ = 7, 3\nexplained = 70%",
        "trace = 10\ndet = 21\nλ^2 - 10λ + 21 = 0\nλ = 7, 3\nexplained = 70%",
        "S = [14 0.01; 0.01 23]\nλ = 23, 14\nv1 = (0, 1)\nv2 = (1, 0)\nexplained = 62.2%",
        "v1 = (0.001, 1)\nscores = 2.5, -4.5, -3.5, 5.5",
    ],
)
def test_invented_or_trivial_values_earn_no_follow_through(answers):
    report = check(answers)
    assert report.score == 0 and report.marks.withheld


def test_a_share_alone_names_no_distant_mistake():
    found = [check(f"explained = {x}").items[0].mistake for x in ("0.8", "83.5%", "100%", "17.9%")]
    assert found == ["rounded_too_early", None, None, "unsorted"]
    assert check("λ = 30.385, 6.615, 0").items[0].check == "shape"


def test_a_new_point_s_score_or_another_component_s_scores_are_an_answer():
    assert check("scores = 0.14", project="9,9").ok
    assert not check("scores = -4.31", project="9,9").ok
    second = "scores PC2 = -1.93, -2.51, 2.20, 2.24"
    assert check(second).ok
    assert verdicts(check(second, ask="scores")) == {"scores": "missing"}


def test_part_of_what_was_not_asked_costs_nothing():
    assert check("λ1 = 30.38\nexplained = 82.1%", ask="explained").ok


def test_a_matrix_that_was_given_earns_nothing_for_being_copied():
    report = pcasteps.check([[2, 1], [1, 2]], "S = [2 1; 1 2]\nλ = 3, 1", matrix=True)
    assert (report.score, report.max_score, report.ok) == (1, 1, True)


@pytest.mark.parametrize(
    ("values", "divisor"), [("30.38, 6.62", "n-1"), ("22.79, 4.96", "n"), ("91.15, 19.85", "none")]
)
def test_without_a_convention_any_divisor_is_accepted_and_named(values, divisor):
    report = check({"eigenvalues": values}, divisor=None)
    assert (report.ok, report.to_dict()["divisor_used"]) == (True, divisor)


def test_no_divisor_is_named_where_the_answers_do_not_show_one():
    assert check({"v1": RIGHT["v1"]}, divisor=None).to_dict()["divisor_used"] is None


def test_a_mistake_is_found_under_whichever_divisor_was_used():
    report = check("S = [74.5 59.75; 59.75 89.5]", divisor=None)
    assert report.items[0].mistake == "not_centered"


@pytest.mark.parametrize(
    ("second", "third", "wrong"),
    [
        ("(1, 1, -2)/sqrt(6)", "(0.707, -0.707, 0)", {}),
        ("(0, 0.707, -0.707)", "(0.816, -0.408, -0.408)", {}),
        ("(0.707, -0.707, 0)", "(0.707, 0, -0.707)", {"v3": "wrong"}),
    ],
)
def test_a_repeated_eigenvalue_takes_any_perpendicular_basis(second, third, wrong):
    matrix = [[2, 1, 1], [1, 2, 1], [1, 1, 2]]
    assert verdicts(pcasteps.check(matrix, {"v2": second, "v3": third}, matrix=True)) == wrong


def test_a_component_with_no_variance_has_scores_of_zero():
    assert check("scores PC2 = 0, 0, 0", [(0.1, 0.3), (0.2, 0.6), (0.7, 2.1)]).ok


def test_noise_stands_for_zero():
    assert check("λ = 8, 1e-33", [(1, 2), (3, 4), (5, 6)]).ok


@pytest.mark.parametrize(
    ("values", "is_right"),
    [("3.038e-11, 6.615e-12", True), ("2.279e-11, 4.96e-12", False), ("0.00, 0.00", False)],
)
def test_tiny_data_is_marked_by_its_figures(values, is_right):
    tiny = [[f"{x}e-6" for x in row] for row in EXAM]
    assert check({"eigenvalues": values}, tiny).ok == is_right


def test_far_off_data_does_not_widen_the_tolerance():
    far = [(10**9 + x, y) for x, y in [(1, 2), (2, 7), (4, 4)]]
    assert check("mean = (1000000002.33, 4.33)\nS = [2.33 0.83; 0.83 6.33]", far).ok
    assert not check("mean = (1000000002.33, 4.33)\nS = [2.6 0.83; 0.83 6.33]", far).ok


def test_what_is_asked_sets_the_marks():
    answers = {"mean": RIGHT["mean"], "λ1": "30.38", "v1": RIGHT["v1"], "explained": "82%"}
    report = check(answers, ask="means,matrix=2,eigenvalues,v1=1.5")
    assert verdicts(report) == {"matrix": "missing", "eigenvalues": "missing"}
    assert (report.score, report.max_score) == (2.5, 5.5)


def test_what_cannot_be_read_is_never_called_wrong():
    report = check("S = [14 -11; -11 2x3?]\nλ = 30.38, 6.62")
    assert (verdicts(report), report.first_error) == ({"matrix": "unreadable"}, None)


def test_a_string_is_never_opened_as_a_file(tmp_path):
    (path := tmp_path / "answers.txt").write_text("λ = 30.38, 6.62", "utf-8")
    assert check(path).ok
    with pytest.raises(pcasteps.InputError, match="give a Path"):
        check(str(path))


S = "S = [14 -11; -11 23]\n"


@pytest.mark.parametrize(
    "answers",
    [
        "explained = 82.1%, 100%",
        "Sxx = 42\nSyy = 69\nSxy = -33\nλ = 30.38, 6.62",
        S + "λ = 6.62, 30.38\nv1 = (0.557, -0.83)",
    ],
)
def test_right_work_in_another_form_loses_nothing(answers):
    assert check(answers).ok


def test_the_covariances_on_the_way_to_standardising_lose_nothing():
    assert check(S + "λ = 1.613, 0.387", standardize=True).ok


def test_a_wrong_determinant_is_followed_into_the_polynomial():
    report = check(S + "trace = 37\ndet = 210\nλ^2 - 37λ + 210 = 0\nλ = 30, 7")
    assert (report.first_error, report.score, report.max_score) == ("determinant", 4, 5)


def test_copying_the_diagonal_earns_no_follow_through():
    answers = "λ = 5, 2\nv1 = (1, 0)\nv2 = (0, 1)\nexplained = 71.4%"
    assert pcasteps.check([[5, 2], [2, 2]], answers, matrix=True).score == 0


def test_an_error_in_a_step_that_was_not_asked_still_costs_a_mark():
    report = check(
        "S = [15 -11; -11 23]\nλ = 30.70, 7.30\nexplained = 80.8%", ask="eigenvalues,explained"
    )
    assert (report.score, report.max_score) == (1, 2)


def test_one_score_is_not_all_of_them():
    assert verdicts(check("scores = -4.31", ask="scores")) == {"scores": "missing"}


def test_over_three_causes_give_way_to_the_failed_check():
    (item,) = check("v1 = (0.707, 0.707)", standardize=True).items
    assert (item.candidates, item.check) == ((), "direction")


def test_early_rounding_is_named_only_from_a_close_match():
    rows = [(1, 2), (4, 3), (6, 9), (11, 8), (12, 15)]  # in whole numbers, λ = 45.648 and 3.352
    found = [check(f"λ = {values}", rows).items[0] for values in ("45.648, 3.352", "45.648, 3.372")]
    assert [(item.verdict, item.mistake) for item in found] == [
        ("wrong", "rounded_too_early"),
        ("wrong", None),
    ]


def test_a_mean_that_is_not_written_may_have_had_two_places():
    rows = [(10, -1), (11, 0), (13, 1)]  # 390 − 3 × 11.33² = 4.893, and not 14/3
    assert check("S = [4.893 3; 3 2]", rows, divisor="none").ok
    assert not check("S = [4.8 3; 3 2]", rows, divisor="none").ok


def test_a_coincidence_names_no_mistake():
    assert check("λ = 31, 6").items[0].candidates == ()


def test_a_vector_seventeen_degrees_off_is_wrong_with_four_variables():
    rows = [(0, 1, 4, 3), (8, 5, 4, 4), (6, 5, 1, 7), (7, 9, 7, 2), (3, 6, 6, 6), (8, 2, 9, 0)]
    assert check("v2 = (0.277, 0.570, -0.518, 0.575)", rows).first_error == "v2"


def test_an_eigenvector_that_is_not_perpendicular_is_told_so():
    answers = {"v2": "(1, -1, 0)/sqrt(2)", "v3": "(1, 0, -1)/sqrt(2)"}
    error = pcasteps.check(
        [[2, 1, 1], [1, 2, 1], [1, 1, 2]], answers, matrix=True
    ).marks.first_error
    assert (error.candidates, error.check) == ((), "perpendicular")
