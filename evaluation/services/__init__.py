"""What researchers do with runs and gold sets. The pages and the API both go through it."""
