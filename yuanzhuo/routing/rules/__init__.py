"""The first layer: set phrases, calls by name, and admins' lessons."""
