"""Last step: from scored candidates to terms in dictionary form, with examples, and to files."""
