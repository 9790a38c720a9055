"""The vocabulary that every layer shares: messages, language, figures and errors."""
