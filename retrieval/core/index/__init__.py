"""The query tree, the entries that it runs against, and the two engines that run it."""
