"""`muchmore import_coindexing`."""

from terminology.management.importing import ImportCommand


class Command(ImportCommand):
    """Imports co-indexing files, and returns once the senses and the index follow them."""

    help = "Adds co-indexing counts from NLM's summary, MRCOC, or a table of record and concepts."
    kind = "coindexing"
