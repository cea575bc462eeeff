"""Durable jobs, the workers that run them, and the stages and artefacts that they build."""
