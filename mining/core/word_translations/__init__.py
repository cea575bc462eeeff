"""The translations of single words that search uses, and which of them are confirmed."""
