"""The exceptions that pcasteps raises on bad input, and its warnings."""

from pcasteps.messages import Message


class _Worded(Exception):
    """It is made from a message, or from a message's key and values."""

    def __init__(self, key: str | Message, /, **values: object):
        self.message = key if isinstance(key, Message) else Message(key, **values)
        super().__init__(self.message)


class PcaStepsError(_Worded, ValueError):
    """Something that the user can put right. The message is one line: place, cause, way out."""


class InputError(PcaStepsError):
    """The data, or a file that should hold it, can't be used."""


class OptionError(PcaStepsError):
    """An option has a value that it can't take, or conflicts with another."""


class OutputError(PcaStepsError):
    """A document can't be made or written."""


class PcaStepsWarning(_Worded, UserWarning):
    """Something that the user should know of a run that went on."""


class LeftOutWarning(PcaStepsWarning):
    """Part of the input, such as a row of totals, was not taken as data."""
