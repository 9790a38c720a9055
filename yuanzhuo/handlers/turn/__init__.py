"""What a feature may use. `turn.py` lists the parts, and `feature.py` says how a feature is declared."""
