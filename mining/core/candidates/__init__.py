"""Second step: from word links to the phrases that may translate an English term."""
