"""What a team keeps and hands on."""
