from terminology.management.importing import ImportCommand


class Command(ImportCommand):
    help = "Adds co-indexing counts from tables with the columns record and concepts."
    kind = "coindexing"
