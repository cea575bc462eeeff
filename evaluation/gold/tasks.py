"""The jobs that make gold sets."""
