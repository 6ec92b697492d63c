"""The dashboard's widget and its visit, driven by the messages that a page sends."""

import json

import pytest
from ipywidgets.widgets.widget import _instances as open_widgets

import turnred_widget as tr
from turnred_widget.app.dashboard.visit import PANELS
from turnred_widget.app.dashboard.widget import Dashboard
from turnred_widget.storage import dumps
from turnred_widget.widgets import panels


class Tab:
    """A page and a fresh kernel's dashboard. `heard` has the last message of each kind."""

    def __init__(self, query="?seed=7", record=None):
        self.dashboard = Dashboard()
        self.heard = {}
        self.dashboard.bar.send = lambda message: self.heard.update({message["do"]: message})
        self.say(do="open", query=query, record=record)

    def say(self, **message):
        self.dashboard._hear(self.dashboard.bar, message, [])

    @property
    def game(self):
        return self.dashboard.view.game

    @property
    def record(self):
        return self.heard["keep"]["record"]


def test_the_bar_offers_every_panel():
    assert list(PANELS) == list(panels.PANELS)


def test_each_game_waits_while_the_other_is_played():
    tab = Tab()
    tab.game.press(1, 2)
    tab.say(do="switch", game="lightsout")
    assert tab.game.board == tr.Game.lights_out(seed=7).board
    tab.say(do="switch", game="turnred")
    assert tab.game.undo_stack == ((1, 2),)


def test_switching_leaks_no_widgets():
    tab = Tab()
    before = len(open_widgets)
    for name in ["lightsout", "turnred"] * 2:
        tab.say(do="switch", game=name)
    assert len(open_widgets) == before


def test_a_record_brings_back_both_games_and_the_choices_in_another_kernel():
    tab = Tab("")
    turn_red = tab.game
    turn_red.press(0, 0)
    tab.say(do="switch", game="lightsout")
    tab.say(do="toggle", panel="stack", on=True)
    tab.game.press(1, 1)
    tab.game.press(2, 2)
    tab.game.undo()

    again = Tab("", tab.record)
    assert (again.game.undo_stack, again.game.redo_stack) == (((1, 1),), ((2, 2),))
    assert again.dashboard.view.panels == ("stack",)
    again.say(do="switch", game="turnred")
    assert again.game.state == turn_red.state


def test_the_kernel_knows_of_a_click_that_the_record_missed():
    tab = Tab()
    stale = tab.record
    tab.game.press(1, 2)
    tab.say(do="open", query="?seed=7", record=stale)
    assert tab.game.undo_stack == ((1, 2),)


def test_a_kernel_that_is_handed_to_another_tab_starts_afresh():
    tab = Tab()
    tab.game.press(1, 2)
    tab.say(do="open", query="?seed=7", record=None)
    assert tab.game.undo_stack == ()


def test_start_over_goes_back_to_the_links_puzzle():
    tab = Tab()
    tab.game.new_game()
    tab.say(do="start_over")
    assert tab.game.board == tr.Game.turn_red(seed=7).board
    assert Tab(record=tab.record).game.board == tab.game.board


def record_of(text):
    return json.dumps({"chosen": "turnred", "panels": [], "games": {"turnred": text}})


@pytest.mark.parametrize(
    "record",
    [
        "",
        "[]",
        "[" * 100_000,
        '{"chosen": 1}',
        record_of("{"),
        record_of(None),
        record_of(dumps(tr.Game(tr.Board.blank(tr.Puzzle.grid(1, 101))))),
    ],
    ids=lambda record: record[:70],
)
def test_a_damaged_record_gives_a_fresh_game_and_says_so(record):
    tab = Tab(record=record)
    (message,) = tab.heard["show"]["messages"]
    assert "could not be brought back" in message
    assert tab.game.board == tr.Game.turn_red(seed=7).board


@pytest.mark.parametrize(
    "message",
    [
        {},
        {"do": ["open"]},
        {"do": "open", "query": 7, "record": None},
        {"do": "open", "query": "", "record": {}},
        {"do": "switch", "game": "chess"},
        {"do": "switch", "game": []},
        {"do": "toggle", "panel": "nonesuch", "on": True},
        {"do": "toggle", "panel": "stack", "on": "yes"},
    ],
)
def test_a_malformed_message_changes_nothing(message):
    tab = Tab("?game=lightsout")
    view, heard = tab.dashboard.view, dict(tab.heard)
    tab.say(**message)
    assert tab.dashboard.view is view
    assert tab.heard == heard
