from evaluation.models.gold import GoldSet
from evaluation.models.labelling import Label, Labelling, Occurrence
from evaluation.models.runs import EvaluationRun, Result

__all__ = ["EvaluationRun", "GoldSet", "Label", "Labelling", "Occurrence", "Result"]
