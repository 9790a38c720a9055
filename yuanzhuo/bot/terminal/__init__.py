"""The terminal of `yuanzhuo chat`."""
