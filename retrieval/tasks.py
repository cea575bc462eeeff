from typing import Any

from jobs.registry import job
from jobs.running import Run
from retrieval import index as indexing
from retrieval import latent

BUILD_LATENT_MODEL = "build_latent_model"


@job(BUILD_LATENT_MODEL, lane="latent", refreshes=False)
def build_latent_model(run: Run, model: str) -> dict[str, Any]:
    latent.ensure(run, [model])
    return {}


@job("index_batch", refreshes=False)
def index_batch(run: Run, index: int, keys: list[int]) -> dict[str, Any]:
    indexing.update(run, index, keys)
    return {}
