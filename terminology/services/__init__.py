"""What people do with the terminology: import, roll back, add or block terms, look up."""
