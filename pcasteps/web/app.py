"""The routes. Each answers from its request alone, and keeps nothing."""

import warnings
from collections.abc import Sequence
from importlib.resources import files
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, Flask, Response, request, send_file
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge

from pcasteps import limits
from pcasteps.api.document import as_bytes
from pcasteps.api.generating import generate
from pcasteps.api.keywords import display_options
from pcasteps.api.solving import solve
from pcasteps.errors import InputError, LeftOutWarning, PcaStepsError
from pcasteps.messages import Message
from pcasteps.render import webpage
from pcasteps.render.formats import ENDINGS
from pcasteps.web import forms
from pcasteps.web.practice import Practice

MOST_BYTES = limits.FILE_BYTES + 100_000  # the data, and the rest of its form
EXAMPLES = ("six_points", "exam", "clusters", "marks", "usarrests")
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}

routes = Blueprint("pcasteps", __name__)


def create_app(hosts: Sequence[str] | None = None) -> Flask:
    """The page as a WSGI application, which must be run on one thread in each process, since
    matplotlib and Python's warnings are shared. With `hosts`, it answers to those names only."""
    app = Flask(__name__)
    app.config.update(
        MAX_CONTENT_LENGTH=MOST_BYTES, MAX_FORM_MEMORY_SIZE=MOST_BYTES, TRUSTED_HOSTS=hosts
    )
    app.register_blueprint(routes)
    return app


@routes.get("/")
def page() -> str:
    return forms.page()


@routes.get("/document.css")
def stylesheet() -> Response:
    return Response(webpage.stylesheet("maths.woff2"), mimetype="text/css")


@routes.get("/maths.woff2")
def font() -> Response:
    return Response(webpage.font(), mimetype="font/woff2")


@routes.get("/examples/<name>")
def example(name: str) -> Response:
    if name not in EXAMPLES:
        raise NotFound
    content = files("pcasteps.examples").joinpath(f"{name}.csv").read_bytes()
    return Response(content, mimetype="text/plain")


@routes.post("/solve")
def working() -> dict[str, Any]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", LeftOutWarning)
        solution = solve(**forms.problem_in(request))
    html = solution.render("html", fragment=True, figures="figures" in request.form)
    notes = [note.message for note in caught if isinstance(note.message, LeftOutWarning)]
    return {"html": html, "notes": [note.message.worded(forms.as_label) for note in notes]}


@routes.post("/download")
def download() -> Response:
    """The document, or a zip of it and its figures where those are files of their own."""
    format = display_options(request.form.get("format", "html"), {}).format
    with warnings.catch_warnings(action="ignore", category=LeftOutWarning):
        solution = solve(**forms.problem_in(request))
    name = f"solution{ENDINGS[format][0]}"
    if "figures" not in request.form:
        return _attachment(name, as_bytes(solution.render(format, figures=False)))
    document, *figures = made = list(solution.files(name, format).items())
    if not figures:
        return _attachment(name, document[1])
    with ZipFile(bundle := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, content in made:
            archive.writestr(path.name, content)
    return _attachment("solution.zip", bundle.getvalue())


@routes.post("/exercise")
def exercise() -> dict[str, Any]:
    practice = _practice()
    html, homework = practice.render("html", fragment=True), practice.homework
    return {"html": html, "seed": homework.seed, "asked": list(homework.asked)}


@routes.post("/hint")
def hint() -> dict[str, Any]:
    practice = _practice()
    report = practice.hint(forms.filled(request, forms.WITH_A_BOX))
    verdicts = {item.quantity: item.verdict for item in report.items}
    return {"html": report.render("html", fragment=True), "verdicts": verdicts}


@routes.post("/reveal")
def reveal() -> dict[str, Any]:
    return {"html": _practice().solution().render("html", fragment=True)}


@routes.app_errorhandler(PcaStepsError)
def refusal(error: PcaStepsError) -> tuple[dict[str, str], int]:
    """`about` says which part of the page the message belongs beside."""
    return {
        "error": error.message.worded(forms.as_label),
        "about": "input" if isinstance(error, InputError) else "options",
    }, 400


@routes.app_errorhandler(HTTPException)
def failure(error: HTTPException) -> tuple[dict[str, str], int]:
    message = error.description or error.name
    if isinstance(error, RequestEntityTooLarge):
        message = str(Message("page.too_large", most=limits.FILE_BYTES // 10**6))
    return {"error": message, "about": "input"}, error.code or 500


@routes.after_app_request
def with_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response


def _practice() -> Practice:
    return Practice(generate(**forms.chosen_in(request, "exercise", "unseen")))


def _attachment(name: str, content: bytes) -> Response:
    return send_file(BytesIO(content), as_attachment=True, download_name=name)
