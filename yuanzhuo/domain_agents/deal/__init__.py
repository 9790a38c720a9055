"""What a team remembers: its record, its reminders, and the times and requests in its words."""
