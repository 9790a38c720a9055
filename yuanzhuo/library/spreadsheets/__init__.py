"""What each kind of spreadsheet shows of its cells. `library.tables` is the way in."""
