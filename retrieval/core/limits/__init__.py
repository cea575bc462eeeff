"""Bounds how long one request may search, and how many search at once."""
