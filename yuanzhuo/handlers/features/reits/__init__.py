"""The work of a panel on public REITs."""
