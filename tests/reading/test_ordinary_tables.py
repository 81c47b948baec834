"""Small tables as teachers save them. Each is read as meant, or the message says how to read it.

A slash between spaces ends a line. What is meant is the number of points and the variables.
"""

import re
import shlex

import pytest

from pcasteps.cli.parser import parser
from pcasteps.data.loading import Upload
from pcasteps.errors import InputError
from pcasteps.messages import as_flag
from pcasteps.options import ReadingKeywords, only
from tests.reading.given import read_given

MARKS = "name,x,y / Ann,1,2 / Bob,4,1 / Cy,7,7 / Di,2,8"
FOUR = 4, "x y"

READ = {
    "mean, then a statistic": (MARKS + " / Mean,3.5,4.5 / Std. Deviation,2.6,3.5", *FOUR),
    "mean, then unknown statistics": (MARKS + " / Mean,3.5,4.5 / IQR,3,5.5 / Skew,0.9,0", *FOUR),
    "mean and SEM": (MARKS + " / Average,3.50,4.50 / SEM,1.32,1.76", *FOUR),
    "SD first": (MARKS + " / SD,2.65,3.51 / Mean,3.5,4.5", *FOUR),
    "describe": (MARKS + " / count,4,4 / mean,3.5,4.5 / std,2.6,3.5 / 25%,1.75,1.75", *FOUR),
    "M and SD": (MARKS + " / M,3.5,4.5 / S.D.,2.65,3.51", *FOUR),
    "Greek letters": (MARKS + " / μ,3.5,4.5 / σ,2.29,3.04", *FOUR),
    "a centre point": ("n,x,y / A,0,0 / B,1,0 / C,0,1 / D,1,1 / E,0.5,0.5", 5, "x y"),
    "points of the compass": ("dir,x,y / E,3,5 / S,4,9 / W,6,8 / N,5,7", *FOUR),
    "median": (MARKS + " / Median,3,4.5", *FOUR),
    "highest and lowest": (MARKS + " / Highest,7,8 / Lowest,1,1", *FOUR),
    "Max and Min": (MARKS + " / Max,7,8 / Min,1,1", *FOUR),
    "rounded mean": (MARKS + " / ,, / Class average,4,5", *FOUR),
    "total with no label": (MARKS + " / ,14,18", *FOUR),
    "total with no numbers": (MARKS + " / Total,,", *FOUR),
    "total, then a source": (MARKS + " / Total,14,18 / Source: class 7B", *FOUR),
    "pandas' margins": (MARKS + " / All,14,18", *FOUR),
    "French": (
        "nom;x;y / A;1,5;2 / B;4;1 / C;7;7 / D;2;8 / Moyenne;3,63;4,5 / Écart-type;2;3",
        *FOUR,
    ),
    "German thousands": ("Ort;x;y / A;1.200;0,5 / B;800;1,5 / C;50;2 / Summe;2.050;4", 3, "x y"),
    "thousands": ('n,x,y / A,"1,200",0.5 / B,800,1.5 / C,50,2 / Total,"2,050",4', 3, "x y"),
    "percentages": ("c,x,y / A,10%,1 / B,25%,4 / C,30%,2 / Mean,21.7%,2.3", 3, "x y"),
    "Markdown": ("|n|x|y| / |-|-|-| / |A|1|2| / |B|4|1| / |C|7|7| / |**Total**|12|10|", 3, "x y"),
    "group means": ("g,x,y / a,1,2 / a,3,6 / Average,2,4 / b,5,1 / b,7,3 / Average,6,2", *FOUR),
    "label in the second column": (
        "class,name,x,y / 7A,Al,1,2 / 7A,Bo,4,1 / 7A,Cy,7,7 / 7A,Total,12,10",
        3,
        "x y",
    ),
    "a pupil called Max": (MARKS + " / Max,5,3", 5, "x y"),
    "Max is best, in the middle": ("n,x,y / Al,1,2 / Max,9,9 / Ned,7,7 / Pat,2,8", *FOUR),
    "Max above the mean": (MARKS + " / Max,6,2 / Mean,4,4", 5, "x y"),
    "a pupil called Min": (MARKS + " / Min,5,3", 5, "x y"),
    "South Dakota": ("state,x,y / MN,1,2 / ND,4,1 / NE,7,7 / SD,2,8", *FOUR),
    "a last point that is a sum": ("n,x,y / A,0,0 / B,1,0 / C,0,1 / D,1,1 / E,2,2", 5, "x y"),
    "a last point that is the mean": ("x,y / 0,0 / 2,0 / 0,2 / 2,2 / 1,1", 5, "x y"),
    "two clusters apart": ("x,y / 1,2 / 2,1 / 2,2 /  / 8,9 / 9,8 / 9,9", 6, "x y"),
    "falling years": ("country,2021,2020,2019 / A,1,2,4 / B,4,2,7 / C,5,9,1", 3, "2021 2020 2019"),
    "census years": ("Town,1990,2000 / Ely,11,14 / Rye,4,5 / Wem,5,6", 3, "1990 2000"),
    "years under a title": (
        "Sales, by shop / Shop,2019,2020 / A,1,2 / B,4,2 / C,5,9",
        3,
        "2019 2020",
    ),
    "numbered tests": ("Student,1,2,3 / Al,7,5,6 / Bo,4,9,8 / Cy,6,6,3", 3, "1 2 3"),
    "born and died": ("who,born,died / Gauss,1777,1855 / Galton,1822,1911", 2, "born died"),
    "lettered points": ("A,1,2 / B,4,1 / C,7,7 / D,2,8", *FOUR),
    "seasons": ("season,x,y / 2019/20,3,4 / 2020/21,5,1 / 2021/22,7,7 / 2022/23,2,2", *FOUR),
    "years down the side": ("Year,x,y / 2018,3,4 / 2019,5,1 / 2020,7,7 / 2021,2,2", *FOUR),
    "dates with dots": ("Tag;x;y / 14.03.2024;3;4 / 15.03.2024;5;1 / 02.04.2024;7;7", 3, "x y"),
    "dates as numbers": ("date,x,y / 45365,3,4 / 45366,5,1 / 45384,7,7", 3, "x y"),
    "year as one of two": ("Year,y / 2018,4 / 2019,1 / 2020,7", 3, "Year y"),
    "marks out of ten": ("n,x,y / A,7/10,4 / B,9/10,1 / C,3/10,7", 3, "x y"),
    "potassium": ("K,Ca,Mg / 3,10,4 / 4,12,9 / 5,11,5 / 6,17,8", 4, "K Ca Mg"),
    "nitrogen": ("N,P,K / 1,10,4 / 2,12,9 / 3,11,5 / 4,17,8", 4, "N P K"),
    "a textbook's i": ("i,x,y / 1,3,4 / 2,5,1 / 3,7,7 / 4,2,2", *FOUR),
    "serial numbers": ("S.No,Name,x,y / 1,Al,3,4 / 2,Bo,5,1 / 3,Cy,7,7 / 4,Di,2,2", *FOUR),
    "numéro": ("N°;x;y / 1;3;4 / 2;5;1 / 3;7;7 / 4;2;2", *FOUR),
    "coded classes": ("x,y,target / 3,4,0 / 5,1,0 / 7,7,1 / 2,2,1", *FOUR),
    "decimal row names": (
        '"","x","y" / "1962.25",8.7,4 / "1962.5",8.8,1 / "1962.75",9,7',
        3,
        "x y",
    ),
    "the same from write.table": (
        '"x" "y" / "1962.25" 8.7 4 / "1962.5" 8.8 1 / "1963" 9 7',
        3,
        "x y",
    ),
    "total and average": (
        "n,x,y,Total,Average / A,1,2,3,1.5 / B,4,1,5,2.5 / C,7,7,14,7 / D,2,8,10,5",
        *FOUR,
    ),
    "totals both ways": (
        "n,x,y,Sum / A,1,2,3 / B,4,1,5 / C,7,7,14 / D,2,8,10 / Sum,14,18,32",
        *FOUR,
    ),
    "total of some": ("age,n,x,y,Total / 11,A,1,2,3 / 12,B,4,1,5 / 14,C,7,7,14", 3, "age x y"),
    "rounded average": ("x,y,z,Avg / 1,2,2,1.7 / 4,1,2,2.3 / 7,7,1,5 / 2,8,3,4.3", 4, "x y z"),
    "total in a name": ("Total_bill,tip,size / 17,1,2 / 10,2,3 / 21,4,3", 3, "Total_bill tip size"),
    "least and most": ("city,min,max,rain / A,1,9,4 / B,3,12,1 / C,0,7,7", 3, "min max rain"),
    "a spacer column": ("name,,x,y / A,,1,2 / B,,4,1 / C,,7,7 / D,,2,8", *FOUR),
    "a heading over headings": (",Term 1, / " + MARKS, *FOUR),
    "few students": ("Student,a,b,c,d / Al,1,2,3,5 / Bo,4,1,1,2 / Cy,7,7,2,0", 3, "a b c d"),
    "SEM alone": (MARKS + " / SEM,1.32,1.76", *FOUR),
    "SE alone": ("Name,x,y / A,1,2 / B,2,5 / C,4,4 / D,3,1 / SE,0.65,0.91", *FOUR),
    "mean and SD with no labels": ("x,y / 1,2 / 4,1 / 7,7 / 2,8 / , / 3.5,4.5 / 2.65,3.51", *FOUR),
    "mean, a gap, and SD": (MARKS + " / Mean,3.5,4.5 / ,, / SD,2.65,3.51", *FOUR),
    "N is no count": ("Point,x,y / K,1,5 / L,4,2 / M,3,4 / N,4,4", *FOUR),
    "jottings": ("x,y,,, / 4,11,,Mean x,8 / 8,4,,Mean y,8.5 / 13,5,,, / 7,14,,,", *FOUR),
    "a label that comes again": ("setosa,5.1,3.5 / setosa,4.9,3 / virginica,6.3,3.3", 3, "x y"),
    "numbered labels": ("P1,10,20 / P2,4,1 / P3,7,7 / P4,2,8", *FOUR),
    "a whole first point": ("1,2 / 2.5,3.1 / 3.2,4.8 / 4.1,4.4", *FOUR),
    "countries": ("Country,1990,2005 / Chad,12,14 / Mali,15,18 / Peru,29,30", 3, "1990 2005"),
    "numbers under a heading": (",Test,Test / Name,1,2 / Al,6,7 / Bo,5,6 / Cy,8,7", 3, "1 2"),
    "years under a heading": ("Land,GDP, / ,2019,2020 / A,6,7 / B,5,6 / C,8,7", 3, "2019 2020"),
    "merged headings": ("Name,Measures, / ,H,W / Al,6,7 / Bo,5,6 / Cy,8,7", 3, "H W"),
    "data points": ("Data point,x,y / 1,2,1 / 2,3,5 / 3,4,3 / 4,5,6", *FOUR),
    "a textbook's k": ("k,x,y / 1,2,1 / 2,3,5 / 3,4,3 / 4,5,6", *FOUR),
    "zip codes": ("Zip,x,y / 10001,55,34 / 90210,150,45 / 60601,80,38", 3, "x y"),
    "roll numbers": ("Roll No,x,y / 101,67,72 / 102,55,61 / 105,78,70", 3, "x y"),
    "nitric oxide": ("Site,NO,NO2,O3 / A,3,20,3 / B,4,51,4 / C,5,42,9", 3, "NO NO2 O3"),
    "batting": ("n,Runs,Average,SR / A,12,4.5,55 / B,11,5.2,53 / C,9,4,58", 3, "Runs Average SR"),
}

ASKED = {
    "a company called Total": (
        "firm,x,y / Shell,386,42 / BP,248,28 / Eni,413,55 / Total,263,21",
        *FOUR,
    ),
    "that company, and a mean": ("f,x,y / BP,1,2 / Total,5,1 / Eni,3,9 / Mean,3,4", 3, "x y"),
    "a film": ("film,x,y / Up,1,2 / Total Recall,4,1 / Jaws,7,7 / Big,2,8", *FOUR),
    "a total out of date": (MARKS + " / Total,12,10", *FOUR),
    "a mean out of date": (MARKS + " / Mean,4.0,3.3 / SD,3,3.2", *FOUR),
    "the same, then unknown rows": (MARKS + " / Mean,4.0,3.3 / IQR,3,3.2", *FOUR),
    "a mean in Finnish": (MARKS + " / Keskiarvo,3.5,4.5 / Hajonta,2.6,3.5", *FOUR),
    "no label, out of date": (MARKS + " / ,12,10", *FOUR),
    "no label, on top": ("n,x,y / ,10,20 / A,1,2 / B,4,1 / C,7,7 / D,2,8", *FOUR),
    "ranks": ("n,x,y,Total,Rank / A,1,2,3,3 / B,4,1,5,2 / C,7,7,14,1 / D,0,1,1,4", *FOUR),
    "columns of working": ("x,y,x²,xy / 1,2,1,2 / 3,1,9,3 / 4,5,16,20 / 2,2,4,4", *FOUR),
    "seasons along the top": ("Shop,2019/20,2020/21 / A,1,2 / B,4,1", 2, "2019/20 2020/21"),
    "sums of squares": (MARKS + " / Sum of squares,70,118", *FOUR),
    "marks available": ("n,x,y / Out of,10,20 / A,1,2 / B,4,1 / C,7,7 / D,2,8", *FOUR),
    "Max is the marks available": (MARKS + " / Max,10,10", *FOUR),
    "Max ties for the top": (MARKS + " / Max,7,8", 5, "x y"),
    "Max is best, above the mean": (MARKS + " / Max,11,12 / Mean,5,6", 5, "x y"),
    "one subtotal": ("n,x,y / a,1,2 / b,3,5 / Subtotal,4,7 / c,5,1 / d,2,2", *FOUR),
    "doses": ("Strain,10,20,50 / wild,1.2,3,4 / m1,2,2.5,7 / m2,4,1,1", 3, "10 20 50"),
    "uneven years": ("Pays,1950,2000,2020 / A,1,2,4 / B,4,2,7 / C,5,9,1", 3, "1950 2000 2020"),
    "item numbers": ("Student,101,205,103 / Al,1,2,4 / Bo,4,2,7 / Cy,5,9,1", 3, "101 205 103"),
    "wavelengths": ("400,450,500 / 0.1,0.2,0.4 / 0.4,0.2,0.7 / 0.5,0.9,0.1", 3, "400 450 500"),
    "pandas with no index": ("0,1,2 / 5,2,4 / 4,2,7 / 5,9,1", 3, "0 1 2"),
    "names and no header": ("Ann,55,70 / Bob,60,65 / Cy,71,48 / Di,40,52", *FOUR),
    "seasons with no heading": ("when,x,y / 2019/20,3,4 / 2020/21,5,1 / 2021/22,7,7", 3, "x y"),
    "months": ("when,x,y / 01/2020,3,4 / 02/2020,5,1 / 03/2020,7,7", 3, "x y"),
    "student numbers": ("Student,x,y / 4071,3,4 / 4023,5,1 / 4095,7,7", 3, "x y"),
    "year among the variables": ("a,b,Year / 5,2,1947 / 4,2,1948 / 5,9,1949", 3, "a b Year"),
    "inner diameter": ("ID,OD,length / 1.5,2,40 / 2.5,3.2,10 / 3,4.1,70", 3, "ID OD length"),
    "a weighted total": ("x,y,Total / 10,20,16 / 40,10,22 / 70,70,70", 3, "x y"),
    "side by side": ("x,y,,x,y / 1,2,,5,1 / 3,5,,6,9 / 4,4,,2,2", 3, "x y"),
    "the shorter of two": ("a,b,,x,y / 1,2,,5,1 / 3,5,,6,9 / 4,4,,2,2 / 7,1,,,", 3, "x y"),
    "side by side with no gap": ("x,y,x,y / 1,2,5,1 / 3,5,6,9 / 4,4,2,2 / 0,1,1,7", *FOUR),
    "one under another": ("x,y / 1,2 / 3,5 / 4,4 /  / u,v / 5,1 / 6,9", 3, "x y"),
    "each with a total": (MARKS + " / Total,14,18 /  / name,x,y / Ed,5,1 / Flo,6,9", *FOUR),
    "a narrow table above": ("a,b / 1,2 / 3,5 /  / x,y,z / 5,1,1 / 6,9,2 / 1,1,3", 2, "a b"),
    "variables in rows": (",A,B,C / height,150,160,180 / weight,50,65,70", 3, "height weight"),
    "subjects in rows": ("Test,Al,Bo,Cy,Di / a,1,2,3,5 / b,4,1,1,2 / c,7,7,2,0", 4, "a b c"),
    "few countries": (",a,b,c,d / Wales,1,2,3,5 / Eire,4,1,1,2 / Man,7,7,2,0", 3, "a b c d"),
    "absent": (MARKS + " / Ed,absent,absent / Flo,3,3", 5, "x y"),
    "pupils after a mean and a gap": (
        MARKS + " / Mean,3.5,4.5 /  / Ed,9.5,5 / Flo,1.5,6",
        6,
        "x y",
    ),
    "pupils after a mean": (MARKS + " / Mean,3.5,4.5 / Ed,9,5 / Flo,1.5,6", 6, "x y"),
    "Max after a mean": (MARKS + " / Mean,3.5,4.5 / Max,5,3", 5, "x y"),
    "Max ties, above the mean": (MARKS + " / Max,7,8 / Mean,4.2,5.2", 5, "x y"),
    "size M": ("Size,x,y / XS,80,60 / S,88,64 / L,104,72 / XL,112,76 / M,96,68", 5, "x y"),
    "SD out of date": (MARKS + " / SD,3.1,3.2", *FOUR),
    "temperatures": ("Temp,-10,0 / A,1,2 / B,2,5 / C,4,4", 3, "-10 0"),
    "a letter in the corner": ("T,10,20 / A,1,2 / B,2,5 / C,4,4", 3, "10 20"),
    "doses in no order": ("Dose,20,10,50 / A,1,2,3 / B,2,5,4 / C,4,4,9", 3, "20 10 50"),
    "doses under a heading": (",mg,mg / Rat,20,10 / Al,1,2 / Bo,2,5 / Cy,4,4", 3, "20 10"),
    "names and falling numbers": ("Alice,170,65 / Bob,160,62 / Eve,180,70", 3, "x y"),
    "a count beside x and y": ("Pont,x,y / 1,2,1 / 2,3,5 / 3,4,3 / 4,5,6", *FOUR),
    "blood pressure": ("n,BP,x,y / A,120/80,34,60 / B,135/85,50,82 / C,110/70,28,55", 3, "x y"),
    "a wrong total out of 100": ("x,y,Total/100 / 10,20,30 / 20,50,70 / 40,40,81", 3, "x y"),
    "a wrong total in front": ("Total,x,y / 30,10,20 / 70,20,50 / 81,40,40", 3, "x y"),
}


def read(text, options=""):
    reading = only(vars(parser().parse_args(["solve", *shlex.split(options)])), ReadingKeywords)
    given, _ = read_given(Upload("t.csv", text.replace(" / ", "\n").encode()), **reading)
    return given.n, " ".join(given.names)


def offered(message):
    """Each run of options in a message, as a user would copy it."""
    runs = re.findall(r"(?:--[a-z-]+ ?(?:\w*[\d,][\w,-]*)? ?)+", message)
    return [run.rstrip(" ,") for run in runs if run != "--columns"]


def outcomes(text, options=""):
    try:
        return [read(text, options)]
    except InputError as error:
        runs = offered(error.message.worded(as_flag))
        return [one for more in runs if not options for one in outcomes(text, more)]


@pytest.mark.parametrize("name", READ)
def test_two_signs_or_none_need_no_option(name):
    text, *meant = READ[name]
    assert read(text) == tuple(meant)


@pytest.mark.parametrize("name", ASKED)
def test_one_sign_stops_and_an_option_in_the_message_settles_it(name):
    text, *meant = ASKED[name]
    with pytest.raises(InputError):
        read(text)
    assert tuple(meant) in outcomes(text)


def test_chosen_columns_past_a_spacer_lose_no_pupil():
    with pytest.raises(InputError, match=r"row 4.*drop_missing=True"):
        read("name,,x,y / A,,1,2 / B,,4,1 / C,,, / D,,2,8", "--columns x,y")


@pytest.mark.parametrize("name", ["seasons", "years down the side", "decimal row names"])
def test_numbers_that_name_the_points_are_their_labels(name):
    lines = READ[name][0].split(" / ")
    given, _ = read_given(Upload("t.csv", "\n".join(lines).encode()))
    assert list(given.labels) == [line.split(",")[0].strip('"') for line in lines[1:]]
