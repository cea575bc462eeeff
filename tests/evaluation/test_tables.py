import csv

from lxml import etree

from evaluation.core import charts
from evaluation.core.resampling import Figure
from evaluation.core.tables import Cell, Table, as_csv, as_latex, as_markdown

CELLS = [Cell(Figure(0.5, 0.25, 0.75), published=0.81), Cell(Figure(None))]


def test_csv_holds_no_formula_and_keeps_negative_numbers():
    text = as_csv([["=1+1", " @x", "-a", "Größe", -0.5]]).decode("utf-8-sig")
    assert next(csv.reader([text])) == ["'=1+1", "' @x", "'-a", "Größe", "-0.5"]


def test_latex_keeps_names_as_text():
    latex = as_latex(Table("5% of a_b", ["x", "P", "R"], [(r"[\input{x} & $", CELLS)]), "paper")
    assert r"\caption{5\% of a\_b.}" in latex
    assert r"{[}\textbackslash{}input\{x\} \& \$ & 0.500 (0.250--0.750) & n/a \\" in latex


def test_the_papers_figures_get_a_row_of_their_own():
    text = as_markdown(Table("T", ["x", "P", "R"], [("a|b", CELLS)], groups=["G"]), "paper")
    assert text.splitlines()[2:] == [
        "| x | G: P | G: R |",
        "|---|--:|--:|",
        r"| a\|b | 0.500 (0.250–0.750) | n/a |",
        r"| a\|b (paper) | 0.81 |  |",
    ]


def test_charts_keep_names_as_text():
    name = "<b>&\x01"
    curve = charts.curves(name, "x", "y", [charts.Series(name, [(0, 1), (1, 0)])])
    for svg in (curve, charts.bars(name, [charts.Bar(name, 0.5, 0.4, 0.6)])):
        assert list(etree.fromstring(svg).itertext()).count("<b>&") == 2
    corners = f"{charts.LEFT},{charts.TOP} {charts.RIGHT},{charts.HEIGHT}"
    assert f'points="{corners}"' in curve
