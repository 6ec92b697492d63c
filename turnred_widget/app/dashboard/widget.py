"""What the dashboard notebook shows: a bar, and below it one game at a time."""

from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets

from turnred_widget.app.dashboard.link import GAMES, read_link
from turnred_widget.app.dashboard.visit import PANELS, Visit
from turnred_widget.widgets import GameView

_STATIC = files(__package__) / "static"


class Bar(anywidget.AnyWidget):
    _esm = (_STATIC / "bar.js").read_text(encoding="utf-8")
    _css = (_STATIC / "bar.css").read_text(encoding="utf-8")
    games = traitlets.Tuple(default_value=tuple(GAMES.items())).tag(sync=True)
    panels = traitlets.Tuple(default_value=tuple(PANELS.items())).tag(sync=True)


class Dashboard(ipywidgets.VBox):  # type: ignore[misc]
    """It holds no game until a page sends its URL, so a kernel can run it ahead of time."""

    def __init__(self) -> None:
        self.bar = Bar()
        self.visit = Visit(read_link(""))
        self.view: GameView | None = None
        super().__init__([self.bar])
        self.add_class("turnred-dashboard")
        self.bar.on_msg(self._hear)

    def _hear(self, _bar: Bar, message: Any, _buffers: object) -> None:
        match message:
            case {"do": "open", "query": str(query), "record": str() | None as record}:
                link = read_link(query)
                if link != self.visit.link or not self.visit.wrote(record):
                    self.visit = Visit(link, record)
            case {"do": "switch", "game": str(name)} if name in GAMES:
                self.visit.chosen = name
            case {"do": "toggle", "panel": str(name), "on": bool(on)}:
                self.visit.toggle(name, on)
            case {"do": "start_over"}:
                self.visit.start_over()
            case _:
                return
        self._show()

    def _show(self) -> None:
        visit = self.visit
        if self.view is None or self.view.game is not visit.game:
            self._replace_view()
        else:
            self.view.panels = visit.panels
        self._keep()
        choices = {"game": visit.chosen, "title": GAMES[visit.chosen], "open": visit.panels}
        self.bar.send({"do": "show", "messages": visit.messages, **choices})

    def _replace_view(self) -> None:
        old, game, link = self.view, self.visit.game, self.visit.link
        # Observing before the view does, the tab has kept a move by the time that it is confirmed.
        game.observe(self._keep, "state")
        self.view = GameView(
            game, panels=self.visit.panels, coordinates=link.coordinates, palette=link.palette
        )
        self.children = [self.bar, self.view]
        if old is not None:
            old.game.unobserve(self._keep, "state")
            old.close()

    def _keep(self, _change: object = None) -> None:
        self.bar.send({"do": "keep", "record": self.visit.record()})
