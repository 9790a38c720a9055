"""The web chat: a channel whose platform is the console."""
