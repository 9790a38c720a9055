"""An agent's assessment of whether it can do a task."""
