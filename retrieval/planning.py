"""Giving a ranking model what it needs from the database."""

from jobs.core.errors import UserError
from retrieval.core.options import Options
from retrieval.core.ranking import MODELS, Plan
from retrieval.core.reading import Reading
from retrieval.core.scope import Scope
from terminology import lexicon


def plan(model: str, reading: Reading, scope: Scope, options: Options) -> Plan:
    if model not in MODELS:
        raise UserError(f"There is no model “{model}”. Available: {', '.join(MODELS)}.")
    return MODELS[model](reading, scope, lexicon.current().thesaurus)
