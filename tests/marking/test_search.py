"""Working is searched by value. The exam data has S = [14 -11; -11 23] and λ = 30.38, 6.62."""

import pytest

import pcasteps
from tests.samples import EXAM

ANSWERS = (
    "mean = (8, 8.5)\neigenvalues = 30.38, 6.62\nv1 = (0.557, -0.83)\n"
    "explained = 82.1%, 17.9%\nscores = -4.31, 3.74, 5.69, -5.12\n"
)
EASY = [(6, 3), (4, 7), (5, 4), (2, 1), (8, 5)]  # means 5, 4; S = [5 2; 2 5]; λ = 7, 3


def verdicts(text, data=EXAM, **options):
    report = pcasteps.check(data, text, **{"divisor": "n-1"} | options)
    assert not report.marks.stray
    assert all(line.ok for line in report.marks.lines)
    return {item.quantity: item.verdict for item in report.items}


def right(names):
    return dict.fromkeys(names.split(), "correct")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("The eigenvalues are 30.38 and 6.62.", "eigenvalues"),
        ("Die Eigenwerte sind 6,62 und 30,38.", "eigenvalues"),
        ("λ1 -> 30.38\nλ2 -> 6.62", "eigenvalues"),
        ("so we get (37 ± √565)/2", "eigenvalues"),
        ("ev = 30.38, 6.62", "eigenvalues"),
        ("eigenvalus = 30.38, 6.62", "eigenvalues"),
        ("so var(y) = 23, then var(x) = 14 and cov(x,y) = -11", "matrix"),
        ("so explained = 30.385/37", "explained"),
        ("Thus PC1 = -0.830y + 0.557x", "v1"),
        ("Mean: x = 8, y = 8.5", "means"),
        ("mean = 8 apples, 8.5 pears", "means"),
        ("mean = 8\nmean = 8.5", "means"),
        ("x̄ = 8, and for y it comes to 34/4 = 8.5", "means"),
        ("the variances are 42/3 = 14 and 69/3 = 23, and the covariance is -33/3 = -11", "matrix"),
        (r"we get $\frac13\begin{pmatrix}42&-33\\-33&69\end{pmatrix}$", "matrix"),
        ("82.1% of the variance is explained by PC1", "explained"),
        ("The first component carries 0.821 of it", "explained"),
        ("| | % variance |\n|--|--|\n| PC1 | 82.1 |\n| PC2 | 17.9 |", "explained"),
        ("| | λ | share |\n| 1 | 30.38 | 0.821 |\n| 2 | 6.62 | 0.179 |", "eigenvalues explained"),
        ("| eigenvalues | 30.38, 6.62 |\n| v1 | (0.557, -0.83) |", "eigenvalues v1"),
        ("| Point | z |\n|--|--|\n|1|-4.31|\n|2|3.74|\n|3|5.69|\n|4|-5.12|", "scores"),
        ("y1 = 4.31\ny2 = -3.74\ny3 = -5.69\ny4 = 5.12", "scores"),
        ("     PC1   PC2\nx  0.557 0.830\ny -0.830 0.557", "v1 v2"),
        ("v1 = (11, -16.38) → (0.557, -0.830)", "v1"),
        ("v1 = (11, -16.38)\n-> normalised: (11, -16.38)/19.73 = (0.557,-0.830)", "v1"),
        ("For λ = 30.38:\nv = (11, -16.38)\nv = (0.557, -0.83)", "v1"),
        ("the unit vector is (0.557, -0.83)\nv1 = (11, -16.38)", "v1"),
        ("λ = 31, 6\nNo, the root is 23.77, which gives 30.38 and 6.62", "eigenvalues"),
    ],
)
def test_what_is_found(text, found):
    assert verdicts(text) == right(found)


@pytest.mark.parametrize("options", [{}, {"tolerance": "5%"}])
@pytest.mark.parametrize(
    "working",
    [
        "mean of scores = 0",
        "variance of PC1 = 30.38",
        "sum of λ1 and λ2 = 37",
        "After standardising, mean = (0, 0) and sd = (1, 1)",
        "After centring:\nmean = (0, 0)",
        "Cumulative: PC1 = 82.1%, PC2 = 100%",
        "Cumulative:\nPC1 = 82.1%\nPC2 = 100%",
        "u1 = (1, -1.49)\ne1 = (1, 0)",
        "Dividing by n would give 22.79 and 4.96",
        "With n: λ1 = 22.79, λ2 = 4.96",
        "Loadings: PC1 = (3.07, -4.58)",
        "For a new point\nz1 = 0.4",
        "so λ1 = 31 and v1 = (0.6, 0.8)",
    ],
)
def test_working_costs_no_mark(working, options):
    assert verdicts(ANSWERS + working, **options) == verdicts(ANSWERS, **options)


@pytest.mark.parametrize(
    "text",
    [
        "The eigenvalues are 31.5 and 5.5.",
        "The eigenvalues are 30.38 and 7.62.",
        "they are 60.76/2 = 32.38 and 13.24/2 = 6.62",  # what the student says counts
        "the variances are 14 and 23, and the covariance is 11",
        "the sums are [42 -33; -33 69]",
        "first (0.557, 0.83)\nthen (-0.83, 0.557)",  # right only if read downwards
        "the vector is (0.83, 0.2)",  # 0.83 is nearly the share
    ],
)
def test_what_is_not_right_is_not_found_and_not_wrong(text):
    report = pcasteps.check(EXAM, text, divisor="n-1", ask="matrix,eigenvalues,vectors,explained")
    assert {item.verdict for item in report.items} == {"missing"}
    assert "No answer was found" in report.render()


def test_earlier_working_doesn_t_excuse_a_wrong_answer_line():
    assert verdicts("the roots are 30.38 and 6.62\nλ = 32, 5") == {"eigenvalues": "wrong"}
    assert verdicts("λ = 30.38, 6.62\nλ = 32, 5") == {"eigenvalues": "wrong"}


@pytest.mark.parametrize(
    "text",
    [
        "v1 = (0.83, 0.557)\nv2 = (0.557, -0.83)",
        "PC (λ = 30): v1 = (0.83, 0.557)\nso v2 = (0.557, -0.83)",
        "v1 = (0.83, 0.557)\nv2 = (0.557, -0.83)\nAnd (0.83, 0.557) is normal to (0.557, -0.83).",
        "λ1 = 6.615\nλ2 = 30.385\nCheck: 6.615 and 30.385 add up to 37",
        "explained = 17.9%\nThe remaining 82.1% is lost.",
        "eigenvalues = 30.385, 6.615\nFinal answer: eigenvalues = 25, 12",
        "v1 = (0.557, -0.830)\nv1 = (0.557, 0.38)",
    ],
)
def test_a_wrong_answer_is_not_excused_by_other_numbers_on_the_sheet(text):
    assert set(verdicts(text).values()) <= {"wrong"}


def test_a_slip_in_a_sentence_is_followed_through():
    text = "so S = [17 -11; -11 23]\nHence λ1 = 31.40, λ2 = 8.60\nthus v1=(0.607,-0.795)"
    followed = dict.fromkeys(("eigenvalues", "v1"), "follow_through")
    assert verdicts(text) == {"matrix": "wrong", **followed}
    assert (
        verdicts("so S = [17 -11; -11 23]") == {}
    )  # nothing shows that it was meant as the answer


def test_a_later_sentence_corrects_an_answer_line():
    report = pcasteps.check(EXAM, "λ1 = 22\nλ2 = 6.62\nno, rather λ1 = 30.38", divisor="n-1")
    assert report.ok and "Line 1 gives another value" in report.render()


@pytest.mark.parametrize(
    "data",
    [
        "(6,3) (4,7) (5,4) (2,1) (8,5)",
        "x: 6 4 5 2 8\ny: 3 7 4 1 5",
        "|x|y|\n|6|3|\n|4|7|\n|5|4|\n|2|1|\n|8|5|",
    ],
)
def test_the_restated_data_is_skipped(data):
    assert verdicts(f"{data}\nv1 = (0.707, 0.707)", EASY) == right("v1")
    assert verdicts(f"{data}\nThe centre is (5, 4).", EASY) == right("means")


def test_single_digits_must_stand_side_by_side_and_follow_the_step_before():
    assert verdicts("we have [5 2; 2 5], so 7 and 3", EASY) == right("matrix eigenvalues")
    assert verdicts("we have [5 2; 2 5], so 7 or 1 or 3", EASY) == right("matrix")
    assert verdicts("pages 7 and 3\nwe have [5 2; 2 5]", EASY) == right("matrix")


def test_other_numbers_may_have_a_few_between_them_unless_they_are_exact():
    assert verdicts("first 30.4, then 1, 2, 3, 4, and 6.6") == right("eigenvalues")
    assert verdicts("first 30.4, then 1, 2, 3, 4, 5, and 6.6") == {}
    assert verdicts("first 30.4, then 1, 2, 3, 4, 5, and 6.62") == right("eigenvalues")


def test_a_known_mistake_is_found_if_the_working_goes_on_from_it():
    text = "La matrice vaut [10,5 -8,25; -8,25 17,25], de valeurs propres 22,79 et 4,96."
    report = pcasteps.check(EXAM, text, divisor="n-1")
    found = [(item.verdict, item.mistake) for item in report.items]
    assert found == [("wrong", "wrong_divisor"), ("follow_through", None)]
    assert verdicts(text, divisor=None) == right("matrix eigenvalues")


def test_working_follows_through_from_a_wrong_answer_line():
    text = "S = [17 -11; -11 23]\nwhose roots are 31.40 and 8.60"
    assert verdicts(text) == {"matrix": "wrong", "eigenvalues": "follow_through"}


def test_text_with_no_answer_in_it_is_never_all_right():
    report = pcasteps.check(EXAM, "I could not do it.\n2 + 2 = 4")
    assert (report.ok, report.score) == (False, 0)
    assert "right." not in report.render()
