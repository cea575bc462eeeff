"""The command line of annotation."""
