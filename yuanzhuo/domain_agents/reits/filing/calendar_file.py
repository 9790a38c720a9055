"""A timetable as an iCalendar file of all-day events."""

from datetime import UTC, datetime, timedelta
from hashlib import sha256

from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.reits.filing.timetable import Timetable


def write_ics(table: Timetable, identity: str, now: float, lang: Lang) -> bytes:
    """Importing a later timetable of the same `identity` moves its events, and does not double them."""
    from icalendar import Calendar, Event

    calendar = Calendar()
    calendar.add("prodid", "-//Yuanzhuo//Timetable//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", table.title)
    for row in table.rows:
        event = Event()
        event.add("uid", f"{sha256(f'{identity}:{row.key}'.encode()).hexdigest()[:32]}@yuanzhuo")
        event.add("dtstamp", datetime.fromtimestamp(int(now), UTC))
        event.add("sequence", int(now) // 60)
        event.add("dtstart", row.day)
        event.add("dtend", row.day + timedelta(1))
        event.add("summary", row.name + lang.pick("（估计）", " (estimate)") * (row.kind == "estimate"))
        event.add("description", "\n".join([row.basis, *table.notes]))
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    return bytes(calendar.to_ical())
