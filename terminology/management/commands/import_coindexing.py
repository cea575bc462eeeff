from terminology.management.importing import ImportCommand


class Command(ImportCommand):
    help = "Adds co-indexing counts from NLM's summary, MRCOC, or a table of record and concepts."
    kind = "coindexing"
