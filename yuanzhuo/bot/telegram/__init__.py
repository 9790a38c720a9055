"""Telegram, through aiogram or somebody's python-telegram-bot application."""
