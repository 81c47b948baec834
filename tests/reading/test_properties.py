"""Seeded random input: good tables come back exactly, and noise is read or refused in one line."""

import csv
from fractions import Fraction
from io import StringIO
from random import Random

from pcasteps.data.loading import Upload
from pcasteps.data.numerals import ratio
from pcasteps.errors import PcaStepsError
from pcasteps.messages import as_flag
from tests.reading.given import read_given

PIECES = ["1", "23", "4.5", "-6", "1,234", "e9", "x", "y", "id", "Total", "NA", "n=", "sep="]
PIECES += [*'%/"()[]=#-:é\0']
PIECES += [",", ";", "\t", " ", "  ", "|", "\n", "\n", "\r", "1,2\n", "3;4\n", "5 6\n"]


def test_numbers_agree_with_the_standard_library():
    random = Random(1)
    for _ in range(2000):
        digits = [str(random.randrange(10 ** random.randrange(1, 12))) for _ in range(2)]
        form = random.choice(["{}", "{}.", ".{}", "{}.{}", "{}/1{}", "{}.{}e-17", "{}E+5"])
        text = random.choice(["", "-", "+"]) + form.format(*digits)
        assert Fraction(*ratio(text)) == Fraction(text)


def test_random_tables_come_back_exactly():
    random = Random(2)
    for _ in range(400):
        width, separator = random.randint(2, 4), random.choice(",;\t| ")
        mark, places = random.choice(".,"), random.choice([0, 1, 2, 4])
        scale = random.choice([9, 99, 9999])
        rows = [
            [f"{random.uniform(-scale, scale):.{places}f}" for _ in range(width)]
            for _ in range(random.randint(width, 8))
        ]
        records = [list("abcd"[:width])] + [[c.replace(".", mark) for c in row] for row in rows]
        if random.random() < 0.5:
            at = random.randint(0, width)
            for i, record in enumerate(records):
                record.insert(at, f"P{i}" if i else "who")
        text = StringIO(random.choice(["", "Marks\n\n", "Week 3, 2024\n"]))
        text.seek(0, 2)
        csv.writer(text, delimiter=separator).writerows(records)
        given, _ = read_given(Upload("t.csv", text.getvalue().encode()))
        found = [[Fraction(str(value)) for value in given.row(i)] for i in range(given.n)]
        assert found == [list(map(Fraction, row)) for row in rows], text.getvalue()
        assert given.names == tuple("abcd"[:width]), text.getvalue()


def test_noise_is_read_or_refused_in_one_line():
    random = Random(3)
    outcomes = set()
    for _ in range(2000):
        text = "".join(random.choices(PIECES, k=random.randrange(25)))
        source = random.choice([{"data": Upload("t", text.encode())}, {"points": text}])
        option = random.choice(["matrix", "transpose", "drop_missing", "header", "keep_totals"])
        try:
            _, lines = read_given(**source, **{option: random.random() < 0.5})
            outcomes.add("read")
        except PcaStepsError as error:
            lines = [str(error), error.message.worded(as_flag)]
            outcomes.add("refused")
        assert all(line.isprintable() and len(line) < 400 for line in lines), text
    assert outcomes == {"read", "refused"}
