"""A member's own workbook: its result, and what-ifs by recalculating it. Nothing is rebuilt."""
