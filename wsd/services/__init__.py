"""What people do with annotations: correct, export and check them."""
