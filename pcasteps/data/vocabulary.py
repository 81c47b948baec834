"""The words by which the parts of a table are known."""

import re


def _any_of(words: str) -> str:
    return "(?:" + "|".join(words.split()) + ")"


# What the label of a row or a column may say that it is.
STATISTICS = {
    "sum": _any_of(
        r"""(?:sub-?)?totals? totale totaal totaux sums? summe summa somme suma soma gesamt
        insgesamt razem celkem overall [σ∑] итого всего сумма 合計 合计 总计"""
    ),
    "mean": _any_of(
        r"""means? averages? avg mittel(?:wert)? durchschnitt moyennes? promedio média gemiddelde
        średnia overall x̄ среднее 平均"""
    ),
    "median": _any_of("m[eé]dian[ae]?"),
    "sd": _any_of(
        r"""std st(?:d|andard)?\.?\s?dev(?:iation)?s? standardabweichung [eé]cart[-\s]type
        desv(?:iación|\.)\s\w+ σ"""
    ),
    "variance": _any_of("variances? varianza?"),
    "min": _any_of("minimum lowest"),
    "max": _any_of(r"maximum highest max(?:imum)?\.?\s(?:marks?|points|scores?|possible)"),
    "count": _any_of(r"count anzahl"),
    "se": _any_of(r"sem st(?:d?\.?|andard)\serr(?:or)?"),
    "other": _any_of(r"range mode cv iqr skewness kurtosis out\sof (?:points\s)?possible"),
}
# These are as likely to be a person, a state or a class, so they say nothing by themselves.
ABBREVIATIONS = {"all": "sum mean", "sd": "sd", "s.d": "sd", "se": "se", "s.e": "se", "n": "count"}
ABBREVIATIONS |= {"var": "variance", "min": "min", "max": "max"}
ABBREVIATIONS |= dict.fromkeys(["m", "ave", "media", "ø", "μ"], "mean")
# These can even fit the numbers by chance: size M is the mean of the other sizes.
NAMES_TOO = {"min", "max", "m", "n"}

_OF_WHAT = _any_of(r"\sof\s.{1,40} \svalues? \sscores? \smarks? \spoints")
_OUT_OF = _any_of(r"\(.*\) (?:/\s?|out\sof\s)\d+")
_SCOPE = _any_of("grand overall column class sample row")
_STATISTIC = "(?:" + "|".join(STATISTICS.values()) + ")"
# A label that is nothing but the name of a statistic, and one that mentions it: "North total".
SUMMARY = re.compile(rf"\W{{0,5}}(?:{_SCOPE}\s)?{_STATISTIC}{_OF_WHAT}?\W{{0,5}}{_OUT_OF}?", re.I)
MENTIONS = {name: re.compile(rf"(?<!\w){words}(?!\w)", re.I) for name, words in STATISTICS.items()}
# The heading of a column that seems to be worked out from the others, in some unchecked way.
DERIVED = re.compile(
    r"final\s(?:mark|grade|score)|"
    r"rank|position|percent(?:age)?|%|diff(?:erence)?|xy|\(?[xy]\s?(?:²|\^2|[-−*×·]\s?\S.*)",
    re.I,
)
GRADE = re.compile(r"(?:(?:above|below)\s)?average", re.I)

# Headings that say that a column identifies the points, counts them, dates them or groups them.
IDENTIFIER = re.compile(
    r"(?i:(?:.*[\s_.-])?id|unnamed: \d+|#|nr\.?|matrikel\w*|№|n\.?[°º]|plz|zip(?:.?code)?|"
    r"post(?:al)?.?code|(?:roll|student|pupil|candidate|patient).?(?:no\.?|number))|.*[a-z]I[dD]"
)
INDEX = re.compile(
    r"(?:.*[\s_.])?(?:no|nr|num|number|#)\.?|"
    + _any_of(
        r"""idx index row rownames? obs\.? observation case (?:data.?)?point sample subject student
        pupil participant patient person individual item example record serial name s/?no? \.\.\.1
        roll candidate animal plant specimen trial plot site country city schüler élève étudiant
        individu alumno estudiante punkt punto tree house customer employee"""
    ),
    re.I,
)
PERIOD = re.compile(
    r"(?:\w+\s)?(?:year|season)(?:\sgroup)?|period|week|month|day|date|jahr|année|año|saison", re.I
)
CLASS = re.compile(r"class|group|target|label|species|cluster|category|sex|gender", re.I)
SYMBOL = re.compile(r"[u-z]_?[\d₁-₉i]?", re.I)  # what a textbook calls a variable
# The name of a variable, where the name of a point was expected.
VARIABLE_NAME = re.compile(r"[xyz]|[xy]_?[\d₁-₉i]|(?:feature|variable|attribute)s?\s?\d*", re.I)

UNIT = re.compile(
    r"[(\[<].*[)\]>]|in\s\S+|(?i:units?)|.{0,6}[%°$€£/²³].{0,6}|"
    + _any_of(
        r"""[kcdmµμn]?[mgsLl] k?(?:Hz|Pa|J|N|W|V|cal) h hrs? min sec yrs? in ft lbs? oz mph mmHg
        bpm ppm mol K pts USD EUR GBP years months days hours minutes seconds points marks
        percent inches pounds dollars euros grams metres meters count"""
    )
)
# A line that reads as a remark, and not as the name of a point.
PROSE = re.compile(r"^(?:[#*†(]|//|(?:notes?|sources?)\b)|:|©|(?:\b[^\W\d]++\W++){6}\w", re.I)
