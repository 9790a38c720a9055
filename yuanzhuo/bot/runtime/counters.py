"""What this process has done since it started, for metrics and health checks."""

from dataclasses import dataclass


@dataclass(slots=True)
class Counters:
    updates_stored: int = 0
    updates_handled: int = 0
    turns_failed: int = 0
    messages_sent: int = 0
    replies_dropped: int = 0  # their channel refused them for good
    send_retries: int = 0
    poll_errors: int = 0
    last_poll_at: float = 0.0  # Unix time of the last poll that was answered and stored
