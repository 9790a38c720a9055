"""The channels, and the runtime that serves them."""
