"""Search without Django. A query goes through `query`, `ranking`, `index` and `results`."""
