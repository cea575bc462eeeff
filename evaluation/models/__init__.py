from evaluation.models.gold import GoldSet
from evaluation.models.labelling import Label, Labelling, Occurrence

__all__ = ["GoldSet", "Label", "Labelling", "Occurrence"]
