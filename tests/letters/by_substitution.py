"""Check a solution in letters by putting numbers in. It reads the Markdown, and shares no code
with pcasteps or sympy."""

import math
import re

import numpy as np

_TOKEN = re.compile(
    r"\\(?:begin|end)\{\w+\}|\\\\|\\mathrm\{arctan\}|\\(?:frac|sqrt|det|cdot)\b|\d+(?:\.\d+)?"
    r"|(?:\\(?:hat|tilde)\{\w\}|\\[A-Za-z]+|[A-Za-z])(?:_(?:\{[\w,]+\}|\w))?|\S"
)
_RELATION = re.compile(r" &?(=|\\approx|\\ge|\\le|\\ne|<|>) ")
_MATRIX = re.compile(r"\\begin\{[bv]matrix\}.*?\\end\{[bv]matrix\}")
_HOLDS = {">": np.greater, "<": np.less, r"\ge": np.greater_equal, r"\le": np.less_equal}
_HOLDS[r"\ne"] = np.not_equal
LAMBDA = r"\lambda"


class Reader:
    """The value of some LaTeX. A name that has none raises KeyError."""

    def __init__(self, tex, known):
        self.tokens, self.known = [*_TOKEN.findall(tex), ""], known

    def take(self, *wanted):
        return self.tokens.pop(0) if self.tokens[0] in wanted else None

    def sum(self):
        total = -self.product() if self.take("-") else self.product()
        while sign := self.take("+", "-"):
            total = total + self.product() if sign == "+" else total - self.product()
        return total

    def product(self):
        value = self.power()
        while not re.fullmatch(r"[-+)}&]?|\\\\|\\end.*", self.tokens[0]):
            self.take(r"\cdot")
            value = value * self.power()
        return value

    def power(self):
        value = self.atom()
        return value ** self.atom() if self.take("^") else value

    def atom(self):
        token = self.tokens.pop(0)
        if token in ("(", "{"):
            value = self.sum()
            assert self.take(")", "}")
            return value
        if token.startswith(r"\begin"):
            rows = [[self.sum()]]
            while gap := self.take("&", "\\\\"):
                rows += [[]] if gap != "&" else []
                rows[-1].append(self.sum())
            return np.linalg.det(rows) if "vmatrix" in self.tokens.pop(0) else np.array(rows)
        if token == r"\frac":
            return self.atom() / self.atom()
        functions = {r"\sqrt": lambda x: math.sqrt(x if x < -1e-9 else abs(x))}
        functions[r"\det"] = np.linalg.det
        functions[r"\mathrm{arctan}"] = lambda x: math.degrees(math.atan(x))
        if token in functions:
            return functions[token](self.atom())
        return float(token) if token[0].isdigit() else self.known[token]


def value(tex, known):
    reader = Reader(tex, known)
    found = reader.sum()
    assert reader.tokens == [""], tex
    return found


def lines_in(tex):
    """Each as its sides, and the relations between them."""
    tex = re.sub(r"\\(?:begin|end)\{aligned\}|\\left\b|\\right\b", "", tex)
    tex = re.sub(r"\\\\\*?\s*&(?:\\quad(?: \{\})?|(?==|\\approx))", " ", tex)
    tex = _MATRIX.sub(lambda one: one[0].replace("\\\\", "¶").replace("&", "¦"), tex)
    for text in re.split(r"\\\\|, \\qquad", tex):
        text = " ".join(text.replace("&", "").replace("¶", "\\\\").replace("¦", "&").split())
        parts = _RELATION.split(text)
        yield parts[::2], parts[1::2]


def holds(tex, known):
    ((sides, relations),) = lines_in(tex)
    values = [value(side, known) for side in sides]
    return all(_HOLDS[r](a, b) for a, r, b in zip(values, relations, values[1:], strict=False))


class Check:
    """`letters` are by their LaTeX. The cases that they are not in are passed over."""

    def __init__(self, markdown, letters):
        self.known, self.faults, self.claims, self.cases = dict(letters), [], 0, 0
        self.letters, self.matrix, self.equations, self.root = letters, None, [], None
        is_in_case = True
        for part in markdown.split("\n\n"):
            maths = re.findall(r"\$+([^$]+)\$+", part)
            if part.startswith("Suppose"):
                is_in_case = all(holds(tex, self.known) for tex in maths)
                self.cases += is_in_case
            if must := re.search(r"we must have (.*?\$)\.", part, re.S):
                for tex in re.findall(r"\$([^$]+)\$", must[1]):
                    self.claim(holds(tex, letters), tex)
            if root := re.search(r"For \$\\lambda = ([^$]+)\$", part):
                self.root, self.equations = value(root[1], self.known), []
            if is_in_case and part.startswith("$$"):
                for sides, relations in lines_in(maths[0]):
                    self.line(sides, relations)

    def claim(self, is_true, place):
        self.claims += 1
        self.faults += [] if is_true else [place]

    def same(self, a, b, place, within=1e-7):
        self.claim(np.allclose(a, b, rtol=1e-7, atol=within), place)

    def line(self, sides, relations):
        name, known, place = sides[0], self.known, " = ".join(sides)
        variables = ["x", "y"] if self.size == 2 else [f"x_{j + 1}" for j in range(self.size)]
        variables = ["x_1", "x_2"] if variables[0] in self.letters else variables
        if sides[1:] == ["0"] and self.root is not None and self.is_linear(name, variables):
            row = self.coefficients(name, variables)
            shifted = self.matrix - self.root * np.eye(self.size)
            return self.claim(any(np.allclose(row, one) for one in shifted), place)
        if re.fullmatch(r"z_\d", name):
            vector = [known[f"v_{{{name[2]},{x[-1]}}}"] for x in variables]
            return self.same(self.coefficients(sides[1], variables), vector, place)
        if name == variables[1] and "m" in known:
            return self.same(self.coefficients(sides[1], variables)[0], known["m"], place)
        if sides[1:] == ["0"] and LAMBDA + "^2" in name:
            roots = np.linalg.eigvalsh(self.matrix)
            return self.claim(
                sum(abs(value(name, known | {LAMBDA: x})) < 1e-6 for x in roots) > 1, place
            )
        is_name = _TOKEN.fullmatch(name) and not name[0].isdigit()
        is_new = is_name and (name in (LAMBDA, r"\Delta", "v") or name not in known)
        values = []
        for side, relation in list(zip(sides, ["=", *relations], strict=True))[bool(is_new) :]:
            values.append(value(side, known | {LAMBDA: 0.377}))
            if values[1:]:
                self.same(values[0], values[-1], place, 1e-7 if relation == "=" else 5e-4)
        self.learn(
            name if is_name else "",
            values[-1 if relations[-1:] != [r"\approx"] else -2],
            place,
            variables,
        )
        return None

    @property
    def size(self):
        return 2 if self.matrix is None else len(self.matrix)

    def is_linear(self, tex, variables):
        return bool({*_TOKEN.findall(tex)} & {*variables})

    def coefficients(self, tex, variables):
        origin = self.known | dict.fromkeys(variables, 0.0)
        return [value(tex, origin | {x: 1.0}) - value(tex, origin) for x in variables]

    def learn(self, name, found, place, variables):
        known, tags = self.known, [x[-1] for x in variables]
        if name in ("S", "R"):
            self.matrix, known["I"] = found, np.eye(len(found))
            tags = tags if len(found) == 2 else [str(j + 1) for j in range(len(found))]
            for (i, j), entry in np.ndenumerate(found):
                key = f"{name}_{{{tags[i]}{tags[j]}}}"
                self.same(known.setdefault(key, entry), entry, place)
        elif self.matrix is not None and name.startswith(LAMBDA):
            roots = np.linalg.eigvalsh(self.matrix)[::-1]
            own = roots[int(name[-1]) - 1] if "_" in name else roots[np.argmin(abs(roots - found))]
            self.same(found, own, place)
        elif re.fullmatch(r"[vd](_\d)?", name) and np.ndim(found):
            known |= {
                f"{name[0]}_{{{name[2:]},{t}}}": x for t, x in zip(tags, found[:, 0], strict=False)
            }
            if self.matrix is not None and name[0] == "v":
                root = known.get(LAMBDA + name[1:], self.root)
                self.same(self.matrix @ found, root * found, place)
                self.same(np.linalg.norm(found), 1, place)
        elif not name and self.root is not None and np.ndim(found):
            self.same(self.matrix @ found, self.root * found, place)
        if name and name != LAMBDA:
            known[name] = found
