from evaluation.core.measures.resampling import Figure
from evaluation.core.reports.tables import Cell, FigureTable, as_latex, as_markdown

CELLS = [Cell(Figure(0.5, 0.25, 0.75), published=0.81), Cell(Figure(None))]


def test_latex_keeps_names_as_text():
    latex = as_latex(
        FigureTable("5% of a_b", ["x", "P", "R"], [(r"[\input{x} & $", CELLS)]), "paper"
    )
    assert r"\caption{5\% of a\_b.}" in latex
    assert r"{[}\textbackslash{}input\{x\} \& \$ & 0.500 & n/a \\" in latex


def test_latex_tables_stay_narrow():
    latex = as_latex(FigureTable("T", ["x", "P", "R"], [("a", CELLS)], groups=["G"]), "paper")
    assert latex.splitlines()[6:12] == [
        r" & \multicolumn{2}{c}{G} \\",
        r"x & P & R \\",
        r"\hline",
        r"a & 0.500 & n/a \\",
        r" & \scriptsize 0.250--0.750 &  \\",
        r"\scriptsize\itshape paper & \scriptsize\itshape 0.81 &  \\",
    ]


def test_the_papers_figures_get_a_row_of_their_own():
    text = as_markdown(FigureTable("T", ["x", "P", "R"], [("a|b", CELLS)], groups=["G"]), "paper")
    assert text.splitlines()[2:] == [
        "| x | G: P | G: R |",
        "|---|--:|--:|",
        r"| a\|b | 0.500 (0.250–0.750) | n/a |",
        r"| a\|b (paper) | 0.81 |  |",
    ]
