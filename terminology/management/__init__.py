"""The command line of terminology imports."""
