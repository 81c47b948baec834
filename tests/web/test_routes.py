import re
from html import unescape
from io import BytesIO
from zipfile import ZipFile

import pytest

import pcasteps
from pcasteps.web.app import EXAMPLES, MOST_BYTES, create_app
from pcasteps.web.forms import as_label, options_in
from tests.samples import SIX_POINTS

DATA = SIX_POINTS.read_text()


@pytest.fixture(scope="module")
def client():
    return create_app(["localhost"]).test_client()


@pytest.mark.parametrize(
    "data", [DATA, DATA.replace(",", "\t"), "(-2,2) (1,1) (1.5,1.5) (2,2) (4,-4) (6,-6)"]
)
def test_the_page_gives_what_the_api_gives(client, data):
    reply = client.post("/solve", data={"data": data, "divisor": "n", "exact": "on"}).json
    solution = pcasteps.solve(SIX_POINTS, divisor="n", exact=True)
    assert reply == {"html": solution.render("html", fragment=True, figures=False), "notes": []}


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_solves(client, name):
    assert (
        "Eigenvalues"
        in client.post("/solve", data={"data": client.get(f"/examples/{name}").text}).json["html"]
    )


def test_what_is_left_out_is_noted(client):
    (note,) = client.post(
        "/solve", data={"file": (BytesIO(b"id,x,y\n1,1,2\n2,3,5\n3,4,4"), "a.csv")}
    ).json["notes"]
    assert '"id"' in note


@pytest.mark.parametrize(
    ("content", "label", "field"),
    [
        (b"n,x,y\nA,1,2\nB,3,5\nC,4,4\nTotal,9,9", "Rows to skip", {"skip_rows": "5"}),
        (b"a,1,2,3,4\nb,3,5,1,1\nc,4,4,0,2", "The points are in rows", {"no_transpose": "on"}),
        (
            "Имя,x,y\nСветлана,1,2\nАлександр,3,5".encode("cp1251"),
            "Encoding",
            {"encoding": "cp1251"},
        ),
    ],
)
def test_a_field_of_the_page_settles_each_doubt(client, content, label, field):
    def reply(**fields):
        return client.post("/solve", data={"file": (BytesIO(content), "a.csv"), **fields}).json

    assert f"“{label}”" in reply()["error"]
    assert "Eigenvalues" in reply(**field)["html"]


def test_no_path_or_template_is_taken_from_a_request(client, tmp_path):
    (tmp_path / "solution.j2").write_text("# Not ours")
    assert client.post("/solve", data={"data": str(SIX_POINTS)}).status_code == 400
    reply = client.post(
        "/download", data={"data": DATA, "format": "markdown", "templates": str(tmp_path)}
    )
    assert reply.text == pcasteps.solve(SIX_POINTS).render()
    assert client.get("/examples/exam_answers").status_code == 404
    client.post("/exercise", data={"output": str(tmp_path / "out"), "roster": str(SIX_POINTS)})
    assert not (tmp_path / "out").exists()


def test_figures_that_are_files_come_in_a_zip(client):
    reply = client.post("/download", data={"data": DATA, "format": "latex", "figures": "on"})
    assert ZipFile(BytesIO(reply.data)).namelist() == ["solution.tex", "solution-axes.pdf"]


@pytest.mark.parametrize(
    ("form", "about", "words"),
    [
        ({"data": "x,y\n1,2\n1e999999999,3"}, "input", "row 3"),
        ({"data": ",".join(["1"] * 40) + "\n" + ",".join(["2"] * 40)}, "input", "30"),
        ({"data": "1,2\n3,5\n" * 30_000}, "input", "50,000"),
        ({"data": DATA, "digits": "21"}, "options", "0 to 20"),
        ({"data": ""}, "input", "no data yet"),
    ],
    ids=["exponent", "columns", "rows", "digits", "empty"],
)
def test_a_refusal_says_what_it_is_about(client, form, about, words):
    reply = client.post("/solve", data=form)
    assert (reply.status_code, reply.json["about"]) == (400, about)
    assert words in reply.json["error"]


def test_too_large_a_request_is_refused(client):
    reply = client.post("/solve", data={"file": (BytesIO(b"1" * (MOST_BYTES + 1)), "a.csv")})
    assert (reply.status_code, "20 MB" in reply.json["error"]) == (413, True)


def test_only_its_own_name_is_answered(client):
    assert client.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    assert client.get("/").status_code == 200


@pytest.mark.parametrize(
    "data",
    [
        "A(1,2) B(3,5) C(4,4)",
        "{(1,2), (3,5), (4,4)}",
        "x=8 y=11 n=3 xx=26 yy=45 xy=33",
        "Σx = 8, Σy = 11, Σx² = 26, Σy² = 45, Σxy = 33, n = 3",
        "t=1,t=2\n1,2\n3,5\n4,4",
        "Mark (1-5),Age\n1,2\n3,5\n4,4",
    ],
)
def test_typed_data_is_recognised_in_its_usual_forms(client, data):
    html = client.post("/solve", data={"data": data}).json["html"]
    assert '<mn class="answer">3.667</mn>' in html  # 11/3


def test_a_message_names_the_control_and_not_the_option(client):
    error = client.post("/solve", data={"data": "x,y\n1,2\n3,--digits\n4,5"}).json["error"]
    assert '"--digits" is not a number' in error
    assert error.endswith("with “Columns”.")


def test_each_option_of_the_page_has_a_field_with_the_label_that_messages_give_it(client):
    page = unescape(client.get("/").text)
    for name, option in options_in("reading", "main", "more", "exercise").items():
        assert re.search(f'name="(no_)?{name}"', page)
        assert as_label(name).strip("“”") in page
        assert all(f'value="{choice}"' in page for choice in option.choices)


def test_opposite_boxes_are_not_both_taken(client):
    reply = client.post("/solve", data={"data": DATA, "header": "on", "no_header": "on"})
    assert reply.json["error"].startswith("“The first row holds names” and “The first row is data”")
