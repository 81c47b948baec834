"""What the data is read as, before it is posed as a problem."""

from pcasteps.data import sources
from pcasteps.messages import as_flag
from pcasteps.options import ReadingKeywords, checked


def read_given(data=None, **keywords):
    """What is given, and the notes as the command words them."""
    given, notes = sources.read_given(data, checked(keywords, ReadingKeywords))
    return given, [note.worded(as_flag) for note in notes]
