"""The paperwork of a filing: timetables, feedback letters and request lists."""
