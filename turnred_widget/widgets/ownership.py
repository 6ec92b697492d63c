"""What every widget here shares: Python owns its state, and closing it leaves nothing behind."""

from typing import Any

from ipywidgets import DOMWidget, Layout


class OwnedWidget(DOMWidget):
    """A widget that the browser cannot write to, and that closes the Layout it was born with."""

    _own_layout: Layout | None = None

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        if "layout" not in traits:
            self._own_layout = self.layout

    def set_state(self, sync_data: Any) -> None:
        """Answer a write from the browser with the truth. It can write even read-only traits."""
        if isinstance(sync_data, dict):
            self.send_state([key for key in sync_data if key in self.keys])

    def close(self) -> None:
        if self._own_layout is not None:
            self._own_layout.close()
        super().close()
