"""What one workspace has learned."""
