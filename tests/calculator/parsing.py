"""LaTeX maths as trees. Anything outside this small grammar is `Unreadable`."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

NUMBER = r"(\\mathbf\{-?[\d.]+\}|\d+(?:\.\d+)?)(?: \\times 10\^\{(-?\d+)\})?(\\?%)?"
SYMBOL = (
    r"(?:\\partial )?(?:\\(?:hat|tilde|mathbf|mathrm)\{[a-zA-Z]\}"
    r"|\\(?:lambda|mu|ell|sigma|Sigma|Delta|delta|rho|theta|gamma)|[a-zA-Z])"
    r"'?(?:_(?:\{[\w,]+\}|[a-zA-Z0-9]))?"
)
FUNCTIONS = (r"\det", r"\mathrm{tr}", "p", "p'")
TOKEN = re.compile(
    rf"\^(?:\{{-?\d+\}}|\d|T|\\circ)|{NUMBER}|\\sum_i|\\mathrm\{{(?:tr|arctan)\}}|{SYMBOL}"
    r"|\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+|\\\\|\S"
)
IGNORED = re.compile(r"\\(?:begin|end)\{aligned\}|\\left\b|\\right\b")
CONTINUED = re.compile(r"\\\\\*?\s*&(?:\\quad(?: \{\})?|(?==|\\approx|\\implies))")
RELATIONS = {"=": "=", r"\approx": "≈", r"\leftarrow": "←", r"\implies": "⟹"}
AFTER_A_PRODUCT = {"+", "-", ")", "]", "}", ",", "&", "\\\\", "", *RELATIONS}
BLEMISHES = {
    "a negative zero": r"(?<![\d^] )-0(\.0+)?(?![\d.])",
    "two signs in a row": r"[-+]\s*(\\mathbf\{)?[-+]",
    "a coefficient of 1": r"(?<![\d._^])1 ?([a-zA-Z]|\\lambda|\\mathrm\{r)",
}


class Unreadable(Exception):
    """The calculator has no rule for this, so it can't vouch for it."""


class Node(NamedTuple):
    """`text` is the source without spaces. A number has a `value` and the `places` shown."""

    kind: str
    text: str
    parts: tuple = ()
    value: Fraction | None = None
    places: int | None = None

    def walk(self):
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def names(self):
        return {node.text for node in self.walk() if node.kind == "symbol"}

    @property
    def is_bold(self):
        return any(n.kind == "number" and "mathbf" in n.text for n in self.walk())


class Line(NamedTuple):
    sides: tuple
    relations: tuple


def blemishes(tex):
    return [name for name, pattern in BLEMISHES.items() if re.search(pattern, tex)]


@lru_cache(maxsize=20_000)
def parse(tex):
    """The lines in a piece of maths, with those that were broken for the page joined again."""
    parser, lines = _Parser(tex), []
    while parser.next:
        parser.accept("&")
        sides, relations = [parser.sum()], []
        parser.accept("&")
        while parser.next in RELATIONS:
            relations.append(RELATIONS[parser.take()])
            sides.append(parser.sum())
        lines.append(Line(tuple(sides), tuple(relations)))
        if parser.accept(","):
            parser.take(r"\qquad")
        elif parser.next:
            parser.take("\\\\")
    return lines


def expression(text):
    """The one expression in a cell or a formula."""
    (line,) = parse(text.strip("$"))
    (side,) = line.sides
    return side


class _Parser:
    def __init__(self, tex):
        plain = IGNORED.sub("", CONTINUED.sub(" ", tex))
        self.tex, self.at = tex, 0
        self.tokens = [token[0] for token in TOKEN.finditer(plain)] + [""]

    @property
    def next(self):
        return self.tokens[self.at]

    def take(self, wanted=None):
        if not self.next or wanted not in (None, self.next):
            raise Unreadable(f"unexpected {self.next or 'end'} in: {self.tex}")
        self.at += 1
        return self.tokens[self.at - 1]

    def accept(self, token):
        return self.next == token and self.take()

    def node(self, kind, start, *parts, **number):
        return Node(kind, "".join(self.tokens[start : self.at]), parts, **number)

    def sum(self):
        start, terms = self.at, []
        while not terms or self.next in ("+", "-"):
            self.accept("+")
            terms.append(self.signed())
        return self.node("sum", start, *terms) if len(terms) > 1 else terms[0]

    def signed(self):
        start = self.at
        return self.node("minus", start, self.signed()) if self.accept("-") else self.product()

    def product(self):
        start, factors = self.at, [self.power()]
        while self.next not in AFTER_A_PRODUCT and not self.next.startswith(r"\end"):
            if self.accept("/"):
                top = self.node("product", start, *factors)
                factors = [self.node("fraction", start, top, self.power())]
                continue
            if self.accept(r"\times"):
                factors = [self.node("cross", start, *factors, self.power())]
                continue
            if not self.accept(r"\cdot") and self.next[0].isdigit():
                raise Unreadable(f"{self.next} has no operator before it in: {self.tex}")
            factors.append(self.power())
        return self.node("product", start, *factors) if len(factors) > 1 else factors[0]

    def power(self):
        start, base = self.at, self.atom()
        if not self.next.startswith("^"):
            return base
        exponent = self.take().strip("^{}")
        if exponent == r"\circ":
            return self.node("angle", start, base)
        if exponent != "T":
            return self.node("power", start, base, value=int(exponent))
        if base.kind == "row":
            return self.node("matrix", start, *(Node("row", e.text, (e,)) for e in base.parts))
        return self.node("transpose", start, base)

    def between(self, left, right):
        self.take(left)
        inside = self.sum()
        self.take(right)
        return inside

    def listed(self, kind, item, separator):
        start, items = self.at, [item()]
        while self.accept(separator):
            items.append(item())
        return self.node(kind, start, *items)

    def atom(self):
        start = self.at
        if self.next == "(":
            return self.between("(", ")")
        token = self.take()
        if number := re.fullmatch(NUMBER, token):
            digits = number[1].removeprefix(r"\mathbf").strip("{}")
            shift = int(number[2] or 0) - 2 * bool(number[3])
            value, places = Fraction(digits) * Fraction(10) ** shift, len(digits.partition(".")[2])
            return self.node("number", start, value=value, places=places - shift)
        if token == r"\frac":
            return self.node("fraction", start, self.between("{", "}"), self.between("{", "}"))
        if token == r"\sqrt":
            return self.node("root", start, self.between("{", "}"))
        if token == "[":
            row = self.listed("row", self.sum, ",")
            self.take("]")
            return row
        if token in (r"\begin{bmatrix}", r"\begin{vmatrix}"):
            rows = self.listed("matrix", lambda: self.listed("row", self.sum, "&"), "\\\\")
            self.take(token.replace("begin", "end"))
            return self.node("determinant", start, rows) if "vm" in token else rows
        if token.startswith(r"\sum"):
            return self.node("total", start, self.product())
        if token == r"\mathrm{arctan}":
            return self.node("arctangent", start, self.atom())
        if token in FUNCTIONS and self.next == "(":
            return self.node("call", start, self.atom())
        if re.fullmatch(SYMBOL, token):
            return self.node("symbol", start)
        raise Unreadable(f"unexpected {token} in: {self.tex}")
