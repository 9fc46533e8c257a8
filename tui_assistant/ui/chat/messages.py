"""What a turn tells the widgets around it."""

from dataclasses import dataclass

from textual.message import Message


class ExchangeChanged(Message):
    """The current exchange has news, or another one has become current."""


@dataclass
class Cited(Message):
    """The user chose this citation of the current answer."""

    n: int
