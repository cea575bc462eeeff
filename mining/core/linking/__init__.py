"""Links from the codes and wordings of outside vocabularies to MeSH."""
