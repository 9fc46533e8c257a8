"""Bases for widgets that grow with a streamed answer."""

from textual.geometry import Size
from textual.widget import Widget


class Growing(Widget):
    def _size_updated(
        self, size: Size, virtual_size: Size, container_size: Size, layout: bool = True
    ) -> bool:
        """Textual would answer the new size with a second layout and repaint, to no effect."""
        return super()._size_updated(size, virtual_size, container_size, layout=False)


class Holder(Growing):
    """It draws nothing of its own, so that a repaint need not work through its every line."""

    BLANK = True
