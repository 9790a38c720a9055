"""Listed funds as data: what their filings say, their prices, and the questions asked of them."""
