"""The commands that annotate, disambiguate and export."""
