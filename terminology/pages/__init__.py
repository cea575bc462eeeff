"""The pages on which links are reviewed and the word list is looked through."""
