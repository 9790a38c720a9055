"""The steps that every message takes: admit, route, dispatch."""
