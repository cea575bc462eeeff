"""Words that a hyphen divides at the end of a line, as in text that was copied from a PDF."""

# Before these, a hyphen stands for a part that is left out: "Leber- und Nierenversagen".
CONJUNCTIONS = frozenset(("und", "oder", "bzw", "sowie", "and", "or"))
