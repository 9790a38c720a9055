"""Filings become figures. Start at `filings.py`."""
