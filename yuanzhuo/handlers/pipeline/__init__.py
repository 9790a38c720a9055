"""The steps that every message takes, behind `panel`: admit, route, dispatch, finish."""
