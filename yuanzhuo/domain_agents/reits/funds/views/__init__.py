"""A Question and a chat's Holdings to a Table. Start at `answer.py`."""
