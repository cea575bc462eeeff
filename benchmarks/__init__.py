"""Measurements of speed, memory and peers on real data. See docs/performance.md."""
