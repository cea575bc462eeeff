"""Tables of figures, and their forms as LaTeX and Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass

from evaluation.core.measures.resampling import Figure
from linguistics.messages import Message, joined, message

UNDEFINED = "n/a"
_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "→": r"$\rightarrow$",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "–": "--",
    "\n": " ",
    "\r": " ",
}


def written(number: float, format_spec: str) -> Message:
    """A number with the reader's separators. In LaTeX it keeps its decimal point."""
    return Message((f"{{number:{format_spec}}}",), {"number": number})


@dataclass(frozen=True)
class Cell:
    """A figure in a table, with the paper's figure if there is one."""

    figure: Figure
    whole: bool = False
    # The paper's figure, measured on other data.
    published: float | None = None
    # Where the cases behind it are.
    url: str = ""

    @property
    def value(self) -> str:
        """The value as text, or "n/a"."""
        return self._written(self.figure.value)

    @property
    def interval(self) -> str:
        """The confidence interval as text; empty without one."""
        _, low, high = self.figure
        if low is None:
            return ""
        if low < 0:
            return message("{low} to {high}", low=self._written(low), high=self._written(high))
        return joined("–", map(self._written, (low, high)))

    @property
    def paper(self) -> str:
        """The paper's figure as text; empty without one."""
        if self.published is None:
            return ""
        return self._written(self.published, 2 if f"{self.published:.3f}".endswith("0") else 3)

    def _written(self, number: float | None, digits: int = 3) -> str:
        if number is None:
            return message("n/a")
        return written(number, ".0f" if self.whole else f".{digits}f")


@dataclass(frozen=True)
class FigureTable:
    """Named rows of figures, which a page, LaTeX and Markdown each render."""

    title: str
    # The name of the row labels comes first.
    columns: Sequence[str]
    # None where nothing was measured.
    rows: Sequence[tuple[str, Sequence[Cell | None]]]
    note: str = ""
    # Names that each span an equal share of the columns after the first.
    groups: Sequence[str] = ()

    @property
    def span(self) -> int:
        """How many columns each group has."""
        return (len(self.columns) - 1) // (len(self.groups) or 1)

    @property
    def header(self) -> list[str]:
        """The column names, each with its group's before it, for a header of one line."""
        first, *others = self.columns
        if self.groups:
            others = [f"{self.groups[n // self.span]}: {name}" for n, name in enumerate(others)]
        return [first, *others]


def as_latex(table: FigureTable, paper: str) -> str:
    """Writes a LaTeX table that shrinks to fit. `paper` labels the rows of published figures."""
    lines = [r"\hline"]
    if table.groups:
        spans = (rf"\multicolumn{{{table.span}}}{{c}}{{{_latex(name)}}}" for name in table.groups)
        lines.append(rf" & {' & '.join(spans)} \\")
    lines += [_latex_row(table.columns), r"\hline"]
    for label, cells in table.rows:
        lines.append(_latex_row([label, *(cell.value if cell else "" for cell in cells)]))
        if any(intervals := [cell.interval if cell else "" for cell in cells]):
            lines.append(_latex_row(["", *intervals], r"\scriptsize "))
        if any(published := [cell.paper if cell else "" for cell in cells]):
            lines.append(_latex_row([paper, *published], r"\scriptsize\itshape "))
    caption = _latex(f"{table.title}. {table.note}".strip())
    return "\n".join(
        [
            *(r"\begin{table}[htbp]", r"\centering", rf"\caption{{{caption}}}"),
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{% needs graphicx",
            rf"\begin{{tabular}}{{l{'r' * (len(table.columns) - 1)}}}",
            *(*lines, r"\hline", r"\end{tabular}}", r"\end{table}", ""),
        ]
    )


def as_markdown(table: FigureTable, paper: str) -> str:
    """Writes a Markdown table. `paper` labels the rows of published figures."""
    head, *body = (
        "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in row) + " |"
        for row in _written(table, paper)
    )
    rule = "|---|" + "--:|" * (len(table.columns) - 1)
    return "\n".join([f"**{table.title}.** {table.note}".strip(), "", head, rule, *body, ""])


def _written(table: FigureTable, paper: str) -> list[list[str]]:
    """`paper` labels the rows of published figures."""
    rows = [table.header]
    for label, cells in table.rows:
        ours = (f"{c.value} ({c.interval})".removesuffix(" ()") if c else "" for c in cells)
        rows.append([label, *ours])
        if any(published := [cell.paper if cell else "" for cell in cells]):
            rows.append([f"{label} ({paper})", *published])
    return rows


def _latex_row(cells: Sequence[str], style: str = "") -> str:
    return " & ".join(cell and style + _latex(cell) for cell in cells) + r" \\"


def _latex(text: str) -> str:
    return (text.english if isinstance(text, Message) else text).translate(str.maketrans(_LATEX))
