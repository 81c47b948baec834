"""LaTeX as Typst's maths, by a walk over its MathML."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from pcasteps.messages import Message
from pcasteps.render.maths.mathml import UnreadableMaths, fenced, is_aligned, tree

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_FUNCTIONS = {"msqrt": "sqrt", "menclose": "boxed", "mphantom": "std.hide"}
_SCRIPTS = {"msub": ["b"], "msup": ["t"], "msubsup": ["b", "t"]}
_SCRIPTS |= {"munder": ["b"], "mover": ["t"], "munderover": ["b", "t"]}
_ACCENTS = {"¯": "macron", "ˆ": "hat", "˜": "tilde", "~": "tilde", "→": "arrow", "˙": "dot"}
_LINES = {"mover": "overline", "munder": "underline"}


@lru_cache(maxsize=1024)
def typst_maths(tex: str) -> str:
    r"""
    >>> print(typst_maths(r"\frac{x_1}{\sqrt{2}}"))
    frac(attach(x, b: 1), sqrt(2))
    """
    try:
        return _row(tree(tex))
    except NotImplementedError as error:
        raise UnreadableMaths(tex, Message("documents.not_in_pdf", what=error)) from None


def _row(nodes: Iterable["Element"]) -> str:
    return " ".join(filter(None, map(_node, nodes)))


def _argument(nodes: Iterable["Element"]) -> str:
    return _row(nodes) or '""'


def _node(node: "Element") -> str:
    tag, text = node.tag, node.text or ""
    if tag == "mn":
        text = text.replace(",", r' class("normal", \,) ')
        return f"bold({text})" if node.get("class") else text
    if tag == "mo":
        return "" if text in "\u2061\u2062" else _escaped(text)
    if tag == "mi" and len(text) == 1:
        letter = text if text.isalpha() else _escaped(text)
        return f"upright({letter})" if node.get("mathvariant") == "normal" else letter
    if tag in ("mi", "mtext"):
        words = text.replace("\\", "\\\\").replace('"', '\\"')
        return f'op("{words}")' if tag == "mi" else f'"{words}"'
    if tag == "mrow":
        return _fence(*fence) if (fence := fenced(node)) else _argument(node)
    if tag == "mspace":
        return f"#h({node.get('width')})" if node.get("width") else ""
    if tag == "mtable":
        if is_aligned(node):
            return " \\\n".join(" & ".join(map(_row, row)) for row in node)
        return _matrix(node, "#none")
    if tag in _FUNCTIONS:
        return f"{_FUNCTIONS[tag]}({_argument(node)})"
    parts = [_argument([child]) for child in node]
    if tag == "mfrac" and "linethickness" not in node.attrib:
        return f"frac({parts[0]}, {parts[1]})"
    if tag == "mroot":
        return f"root({parts[1]}, {parts[0]})"
    if node.get("accent") or node.get("accentunder"):
        accent = _LINES[tag] if node[1].text == "\u0332" else _ACCENTS.get(node[1].text or "")
        if accent:
            return f"{accent}({parts[0]})"
    elif tag in _SCRIPTS:
        scripts = (f"{at}: {part}" for at, part in zip(_SCRIPTS[tag], parts[1:], strict=True))
        return f"attach({parts[0]}, {', '.join(scripts)})"
    raise NotImplementedError(f"such <{tag}>")


def _fence(left: str, inside: list["Element"], right: str) -> str:
    if len(inside) == 1 and inside[0].tag == "mtable":
        return _matrix(inside[0], f'"{left}"')
    return f"lr({_escaped(left)} {_row(inside)} {_escaped(right)})"


def _matrix(table: "Element", bracket: str) -> str:
    rows = "; ".join(", ".join(map(_argument, row)) for row in table)
    return f"mat(delim: {bracket}, {rows})"


def _escaped(text: str) -> str:
    return " ".join("\\" + sign if sign.isascii() and not sign.isalnum() else sign for sign in text)
