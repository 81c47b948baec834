"""What the data is read as, before it is posed as a problem."""

from pcasteps.data import sources
from pcasteps.options import ReadingKeywords, checked


def read_given(data=None, **keywords):
    return sources.read_given(data, checked(keywords, ReadingKeywords))
