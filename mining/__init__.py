"""Mining new terms from parallel text, and the curators' review of them."""
