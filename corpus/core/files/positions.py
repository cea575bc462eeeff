"""Places in a file, as errors and reports name them."""

from linguistics.messages import message


def at_line(number: int | None) -> str:
    """The position "line 5", in the reader's language; none if the line is unknown."""
    return "" if number is None else message("line {number}", number=number)
