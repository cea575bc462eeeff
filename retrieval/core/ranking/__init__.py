"""Turns a parsed query into a plan: the query tree that matches and scores the hits."""
