"""Measures the system on gold sets and corpora, stores the runs, and shows them as dashboards."""
