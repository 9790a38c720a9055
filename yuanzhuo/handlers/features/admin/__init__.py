"""What admins and owners do to a chat."""
