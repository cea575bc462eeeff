"""The way out: documents as files for reference managers and spreadsheets."""
