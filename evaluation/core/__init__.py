"""Evaluation without Django: reads gold files, scores output on them, and lays out reports."""
