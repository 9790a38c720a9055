"""Measuring the router on labelled messages."""
