"""`muchmore import_terminology`."""

from terminology.management.importing import ImportCommand


class Command(ImportCommand):
    """Imports terminology files, and returns once the documents are annotated with them."""

    help = "Adds vocabularies, mappings or word lists to the terminology: all files or none."
    kind = "terminology"
    filters = {
        "languages": "keep only terms in these languages, such as de,en",
        "sources": "keep only these sources of UMLS, such as MSH,MSHGER",
    }
