"""Whether to offer to invite colleagues, and whom."""
