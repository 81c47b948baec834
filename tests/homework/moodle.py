"""A reader of Moodle XML and its cloze syntax, which shares nothing with the writer.

A box is {weight:NUMERICAL:answers}, or NM for short. Answers are set apart by ~. Each starts with
= for full marks or with %50% for some, has its tolerance after a colon and its feedback after a #.
A backslash escapes } # and ~. The first answer that fits is taken.
"""

import html
import re
from typing import NamedTuple
from xml.etree import ElementTree

BOX = re.compile(r"\{(\d*):(?:NM|NUMERICAL):((?:\\.|[^\\}])*)\}")
NUMBER = r"-?\d+(?:\.\d+)?"
ANSWER = re.compile(rf"(=|%-?\d+%)?({NUMBER})(?::({NUMBER}))?(?:#((?:\\.|[^\\#])*))?")


class Box(NamedTuple):
    weight: int
    answers: list

    def mark(self, typed):
        """The percentage and the feedback."""
        for percent, value, tolerance, feedback in self.answers:
            if abs(typed - value) <= tolerance + 1e-12:
                return percent, feedback
        return 0, ""


class Question(NamedTuple):
    category: str
    name: str
    text: str
    boxes: list
    feedback: str

    @property
    def rows(self):
        """The points, from a table that has a row for each variable, and may be cut in several."""
        columns = {}
        for name, cells in re.findall(r"<tr><td>(.*?)</td>(.*?)</tr>", self.text.replace("−", "-")):
            columns.setdefault(name, []).extend(map(float, re.findall("<td>(.*?)</td>", cells)))
        return [list(row) for row in zip(*columns.values(), strict=True)]

    @property
    def plain(self):
        """As the Responses download has it."""
        return html.unescape(re.sub("<[^>]+>", " ", self.text)).replace("\n", " ")


def read_quiz(xml):
    root, category, questions = ElementTree.fromstring(xml.encode()), None, []
    assert root.tag == "quiz"
    for question in root:
        if question.get("type") == "category":
            category = question.findtext("category/text")
            continue
        assert question.get("type") == "cloze"
        text = question.findtext("questiontext/text")
        boxes = [Box(int(weight or 1), _answers(body)) for weight, body in BOX.findall(text)]
        name, feedback = question.findtext("name/text"), question.findtext("generalfeedback/text")
        questions.append(Question(category, name, BOX.sub("_____", text), boxes, feedback))
    return questions


def _answers(body):
    answers = []
    for alternative in re.split(r"(?<!\\)~", re.sub(r"&#(\d+);", r"&\1;", body)):
        share, value, tolerance, feedback = ANSWER.fullmatch(alternative).groups("")
        percent = 100 if share == "=" else int(share.strip("%") or 0)
        feedback = html.unescape(re.sub(r"&(\d+);", r"&#\1;", feedback))
        answers.append((percent, float(value), float(tolerance or 0), feedback))
    assert any(percent == 100 for percent, *_ in answers)
    return answers
