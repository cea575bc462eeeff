"""The starter's files, and comparing the package's results with the API's."""

import json
from dataclasses import asdict
from pathlib import Path

import muchmore_site

FOLDER = Path(muchmore_site.__file__).parent / "starter"
FILES = [FOLDER / "concepts.xml", FOLDER / "terms-de.tsv"]
TEXTS = [
    ("😷 Kein Fieber bei MS, aber akute myeloische Leukämie und Leber- und Nierenversagen.", "de"),
    ("Patients with heart failure (HF) had no asthma. HF and a cold were common.", "en"),
]


def as_in_api(mentions):
    """The mentions as JSON, without what only the package gives."""
    rows = json.loads(json.dumps(list(map(asdict, mentions))))
    for row in rows:
        for mention in (row, *row["nested"]):
            del mention["name"], mention["category"]
        for inner in row["nested"]:
            del inner["nested"]
    return rows


def annotated_by_api(client, text, lang):
    return client.post("/api/v1/annotate/", {"text": text, "lang": lang}).json()["mentions"]
