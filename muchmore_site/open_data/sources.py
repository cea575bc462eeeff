"""The open data on offer, with what an admin should know before fetching it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from jobs.core.errors import UserError
from linguistics.messages import message


@dataclass(frozen=True)
class DataSource:
    """One set of open data, with the kind of job that imports it and that job's arguments."""

    name: str
    title: Promise | str
    purpose: Promise | str
    size: Promise | str
    licence: Promise | str
    job: str
    arguments: dict[str, Any] = field(default_factory=dict)


PUBMED = DataSource(
    "pubmed",
    _("PubMed records"),
    _("The titles, abstracts and MeSH headings that a PubMed query finds."),
    _("roughly 15 kB a record"),
    _("NLM's terms and conditions. Publishers may hold the copyright of abstracts."),
    "import_corpus",
)
# In the order of import: terms before the counts and texts that refer to them.
FILES = (
    DataSource(
        "mesh",
        _("MeSH"),
        _("About 30,000 medical concepts with their English names. Start with this."),
        _("about 300 MB once unpacked"),
        _("Courtesy of the U.S. National Library of Medicine, under its terms and conditions."),
        "import_terminology",
    ),
    DataSource(
        "mesh-de",
        _("German MeSH"),
        _("The German names of those concepts, for searching across the two languages."),
        _("over 300 MB once unpacked"),
        _("ZB MED, CC BY 4.0 and ZB MED's terms of use."),
        "import_terminology",
    ),
    DataSource(
        "mesh-supplementary",
        _("MeSH supplementary records"),
        _("About 320,000 newer drugs, chemicals and rare diseases, on top of MeSH."),
        _("roughly 800 MB once unpacked"),
        _("Courtesy of the U.S. National Library of Medicine, under its terms and conditions."),
        "import_terminology",
    ),
    DataSource(
        "mondo",
        _("Mondo mappings"),
        _("Which disease is which in MeSH and ICD-10. Helps to link ICD-10-GM's codes."),
        _("about 1 MB"),
        _("Mondo Disease Ontology, Monarch Initiative. The mappings are CC0."),
        "import_terminology",
    ),
    DataSource(
        "cooccurrences",
        _("MEDLINE co-occurrences"),
        _("Which concepts are indexed together. Helps to tell the meanings of a word apart."),
        _("about 1.6 GB"),
        _("Courtesy of the U.S. National Library of Medicine, under its terms and conditions."),
        "import_coindexing",
    ),
    DataSource(
        "springer",
        _("Springer corpus"),
        _("About 7,800 abstracts in each language, most of them in both."),
        _("roughly 20 MB once unpacked"),
        _("From DFKI's MUCHMORE project. No licence is known; ask before you make it public."),
        "import_corpus",
        {"name": "springer"},
    ),
    DataSource(
        "emea",
        _("EMEA corpus"),
        _("Drug information in both languages, for finding translations. It is not searched."),
        _("roughly 200 MB once unpacked"),
        _("Texts of the European Medicines Agency, through OPUS. Acknowledge both."),
        "import_corpus",
        {"name": "emea", "searchable": False, "learn_while_private": True},
    ),
)
SOURCES = {source.name: source for source in (*FILES, PUBMED)}
# BfArM asks each user to accept its terms on its own site, so these files are not fetched.
BFARM_NAMES = ("icd-10-gm", "icd10gm", "icd-10", "icd10", "icd", "alpha-id", "bfarm")
BFARM_ADDRESS = "https://www.bfarm.de/DE/Kodiersysteme/Services/Downloads/_node.html"
BFARM_ADVICE = _(
    "BfArM offers ICD-10-GM free of charge once you accept its terms, so you fetch it yourself. "
    "Take the year's metadata (“Metadaten”) for the codes, and the alphabetical index "
    "(“Alphabet”) or Alpha-ID-SE for the wordings, each as TXT. Import the zip files as they are."
)


def named(names: Iterable[str]) -> list[DataSource]:
    """Returns the sources of these names in the order of import; UserError for an unknown one."""
    wanted = {name.lower() for name in names}
    for name in sorted(wanted - SOURCES.keys()):
        if name in BFARM_NAMES:
            command = "muchmore import_terminology FILE..."
            raise UserError(f"{BFARM_ADVICE}\n  {BFARM_ADDRESS}\n  {command}")
        raise UserError(
            message(
                "There is no source {name}; choose from {names}.",
                name=name,
                names=", ".join(SOURCES),
            )
        )
    return [source for name, source in SOURCES.items() if name in wanted]
