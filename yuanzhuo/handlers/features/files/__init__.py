"""Members' files and the library."""

from yuanzhuo.handlers.features.files import library_commands, questions

FEATURES = (library_commands.FEATURE, questions.FEATURE)
