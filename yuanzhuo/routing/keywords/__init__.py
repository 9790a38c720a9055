"""The second layer: scores learned from a panel's profiles."""
