"""The disambiguators, each of which chooses one sense of an ambiguous mention or abstains."""
