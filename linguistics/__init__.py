"""Text analysis below all apps: languages, sentences, tokens, norms, compounds and negation."""
