"""The REST API for runs, results, gold sets and labellings."""
