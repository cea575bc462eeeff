from terminology.management.importing import ImportCommand


class Command(ImportCommand):
    help = "Adds MeSH descriptor XML or term tables to the terminology: all files or none."
    kind = "terminology"
