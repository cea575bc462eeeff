"""Writes figures as tables and charts, and holds the papers' figures that stand beside them."""
