"""The inbox, the workers and the sender. They know no platform."""
