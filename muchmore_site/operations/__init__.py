"""Keeping a home sound: backup, repair, erasure and outages."""
