"""Checks that a request passes before it may act."""
