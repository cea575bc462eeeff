"""The rows of evaluation: gold sets, labellings, and runs with their results."""

from evaluation.models.gold import GoldEntry, GoldSet
from evaluation.models.labelling import Label, Labelling, Occurrence
from evaluation.models.runs import EvaluationRun, Result

__all__ = ["EvaluationRun", "GoldEntry", "GoldSet", "Label", "Labelling", "Occurrence", "Result"]
