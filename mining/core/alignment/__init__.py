"""First step: from translated documents to sentence pairs, and to links between their words."""
