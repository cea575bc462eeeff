"""What every request passes: the server, size limits and middleware."""
