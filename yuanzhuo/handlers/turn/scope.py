"""What the parts of one turn share. Features use the parts, and only the pipeline reaches for this."""

from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.turn.chat import Chat
from yuanzhuo.handlers.turn.notes import Origin
from yuanzhuo.handlers.turn.records import Records
from yuanzhuo.handlers.turn.state import Topic
from yuanzhuo.storage.changes import Changes


class Scope:
    def __init__(self, chat: Chat, incoming: Incoming, lang: Lang) -> None:
        self.chat = chat
        self.services = chat.services
        self.incoming = incoming
        self.lang = lang
        self.now = chat.services.clock()
        self.origin = Origin(message_id=incoming.message_id, member=incoming.sender)
        self.changes = Changes()
        self.records = Records(
            self.services.database, chat.id, incoming.sender.id, self.changes, incoming.message_id
        )

    @property
    def topic(self) -> Topic:
        return self.chat.topic(self.incoming)
