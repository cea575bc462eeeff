"""Mining on the command line."""
