"""Class mode: many games at once in one group, on the same limits."""
