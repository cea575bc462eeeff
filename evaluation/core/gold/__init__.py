"""Reads and checks gold files, and draws the samples that people label."""
