"""The ways in which a gold set comes to be: an upload, a bundle, or a labelling."""
