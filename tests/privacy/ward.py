"""A hospital's letters, in German and English, with all that a model could learn from."""

import json

from django.test import Client

from corpus.models import Corpus
from jobs.queue import enqueue
from retrieval.core.ranking.models import LATENT_MODELS
from tests.jobs.working import work_off

SCLEROSIS, STENOSIS, HEART_FAILURE, ASTHMA = "D009103", "D008946", "D006333", "D001249"
PATIENTS = {
    "Quuxmeier": ("multiple sclerosis (MS)", "multipler Sklerose", SCLEROSIS),
    "Blorfmann": ("mitral stenosis (MS)", "Mitralstenose", STENOSIS),
}


def letters(patients=PATIENTS):
    for name, (english, german, concept) in patients.items():
        for n, (day, tag) in enumerate((("today", "heute"), ("again", "erneut"), ("late", "spät"))):
            about = {"id": f"{name[0]}{n}", "headings": [concept, ASTHMA], "journal": "Ward"}
            yield about | {
                "lang": "en",
                "title": f"Fever of {name} {day}",
                "text": f"Mr {name} was admitted with {english} {day}. "
                f"Heart failure (HFL) was seen {day}.",
            }
            yield about | {
                "lang": "de",
                "title": f"Grünzwockel von {name} {tag}",
                "text": f"Herr {name} wurde {tag} mit {german} aufgenommen. "
                f"Herzinsuffizienz (HIZ) wurde {tag} gesehen.",
            }


def import_rows(cli, folder, name, rows, *options):
    file = folder / f"{name}.jsonl"
    file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    cli("import_corpus", name, file, *options)
    return Corpus.objects.get(name=name)


def build_latent_models(models=LATENT_MODELS):
    for model in models:
        enqueue("build_latent_model", "Build", model=model)
    work_off()


def read(text, lang="en"):
    """The mentions that an anonymous visitor is told of."""
    body = {"text": text, "lang": lang}
    return Client().post("/api/v1/annotate/", body, "application/json").json()["mentions"]
