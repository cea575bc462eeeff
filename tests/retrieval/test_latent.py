"""Building the latent semantic models and searching with them."""

import pytest
from django.core.management import CommandError

from jobs.core.errors import UserError
from retrieval.core.ranking.models import LATENT_MODELS
from tests.conftest import run_command
from tests.retrieval.searching import search


def test_latent_models_are_built_on_demand_and_cross_languages(parallel_text, add, tmp_path):
    add(lang="en", sweat="Sweat", fever="Fever")
    add("secret", "en", public=False, hidden="Sweat")
    with pytest.raises(UserError, match="not built yet"):
        search("Schweiß", "de", "lsa-tokens")
    (tmp_path / "topics.tsv").write_text("1\tSchweiß\n2\tFieber\n3\tunbekannt", encoding="utf-8")
    options = ["--corpus", "papers", "--topics", tmp_path / "topics.tsv", "--lang", "de"]
    for model in LATENT_MODELS:
        rows = map(str.split, run_command("search", *options, "--model", model).splitlines())
        assert [(row[0], row[2]) for row in rows if row[3] == "1"] == [
            ("1", "sweat"),
            ("2", "fever"),
        ]
        assert "hidden" not in dict(search("Schweiß", "de", model).ranking(10))


def test_a_latent_model_needs_parallel_text(terms, add, tmp_path):
    add(a="Fieber")
    (tmp_path / "topics.tsv").write_text("1\tFieber")
    options = ["--corpus", "papers", "--topics", tmp_path / "topics.tsv", "--model", "lsa-senses"]
    with pytest.raises(CommandError, match="English and German"):
        run_command("search", *options)
