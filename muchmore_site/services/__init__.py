"""What admins do that concerns several apps."""
