"""The commands that bring files into a corpus."""
