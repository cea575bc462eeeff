"""The jobs of retrieval."""

from typing import Any

from jobs.registry import job
from jobs.running import Run
from retrieval import latent
from retrieval.index import update

BUILD_LATENT_MODEL = "build_latent_model"


@job(BUILD_LATENT_MODEL, lane="latent", refreshes=False)
def build_latent_model(run: Run, model: str) -> dict[str, Any]:
    """Builds a latent model if it is missing or stale."""
    latent.ensure(run, [model])
    return {}


@job("index_batch", refreshes=False)
def index_batch(run: Run, index: int, keys: list[int]) -> dict[str, Any]:
    """One worker's share of an index: the documents whose numbers are in `keys`."""
    update(run, index, keys)
    return {}
