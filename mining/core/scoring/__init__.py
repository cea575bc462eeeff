"""Third step: features and filters that tell right candidates from wrong ones."""
