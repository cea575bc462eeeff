"""What people do to accounts, from pages, API and commands alike."""
