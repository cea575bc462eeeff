"""What jobs need that is free of Django: errors for users, and names of processes."""
