"""Members' files and the library."""

from yuanzhuo.handlers.features.files import library_commands, media, questions

FEATURES = (library_commands.FEATURE, questions.FEATURE, media.FEATURE)
