"""The web console: its pages, and the routes that they call."""
