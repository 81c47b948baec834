"""Templates and what they are given, made into a document."""

from collections.abc import Iterable
from typing import Any

from pcasteps.engine.trace import Trace
from pcasteps.render.formats import FORMATS, DisplayOptions, Format
from pcasteps.render.typesetting import Typesetter
from pcasteps.render.wording import environment
from pcasteps.render.wording.environment import mistakes_in
from pcasteps.render.wording.outline import Block
from pcasteps.render.wording.reader import outline
from pcasteps.working.expressions import Symbol

_PLAIN = DisplayOptions()


def worded(template: str, look: DisplayOptions = _PLAIN, /, **context: Any) -> list[Block]:
    """The outline that a wording template writes."""
    is_slides = look.format in FORMATS and FORMATS[look.format].is_slides
    context = {"blanks": look.blanks, "slides": is_slides, "numbered": not look.steps} | context
    with mistakes_in(look.templates):
        return outline(environment.wording(look.templates).get_template(template), context)


def typeset(blocks: Iterable[Block], look: DisplayOptions, format: Format | None = None) -> str:
    """The document's source, which for a PDF is Typst."""
    format = format or FORMATS[look.format]
    with mistakes_in(look.templates):
        template = environment.verbatim(look.templates).get_template(f"formats/{format.name}.j2")
        # A kept module would keep what it imports too, which the user may since have changed.
        macros = template.make_module() if look.templates else template.module
        return Typesetter(format, macros, look).document(blocks)


def solution_context(trace: Trace, style: str) -> dict[str, Any]:
    """What every step's template can use, besides its own `step`."""
    problem = trace.problem
    return {
        "trace": trace,
        "problem": problem,
        "convention": problem.convention,
        "precision": trace.precision,
        "symbols": trace.symbols,
        "n": problem.n,
        "size": problem.size,
        "style": style,
        "explain": style != "brief",
        "lecture": style == "lecture",
        "S": trace.symbols.matrix,
        "z": trace.symbols.score,
        "mu": Symbol("mean"),
        "lam": Symbol("eigenvalue"),
        "v": Symbol("vector"),
        "w": Symbol("trial"),
        "I": Symbol("identity"),
        "T": Symbol("transpose_mark"),
    }
