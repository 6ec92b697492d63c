"""A board whose kernel is gone says so, and does not pretend to play."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player

SOURCE = "import turnred_widget as tr\ntr.GameView('000/000', panels=['solver'])"


@pytest.mark.parametrize(
    ("app", "ending"),
    [
        ("lab", "restart()"),
        ("lab", "shutdown()"),
        ("notebook", "requestExecute({ code: 'import os; os._exit(1)' })"),
    ],
    ids=["restart", "shutdown", "crash"],
)
def test_without_its_kernel_a_board_takes_no_presses_and_says_what_to_do(
    jupyter, page, app, ending
):
    notebook = jupyter.open(page, SOURCE, app=app)
    player = Player(notebook.run(0))
    player.press(0)
    player.expect("110100", moves=1)

    page.evaluate(f"() => {{ {notebook.KERNEL}.{ending} }}")
    expect(player.status).to_contain_text("The kernel is gone")
    expect(player.status).to_contain_text("Run the cell again")
    player.press_quickly([5])
    player.expect("110100", moves=1)
    expect(player.game.locator(".turnred-button:enabled:visible")).to_have_count(0)


def test_running_the_cell_again_after_a_restart_gives_a_live_board(jupyter, page):
    notebook = jupyter.open(page, SOURCE)
    Player(notebook.run(0)).press(0)
    page.evaluate(f"() => {notebook.KERNEL}.restart()")
    notebook.wait_for_kernel()
    player = Player(notebook.run(0))
    player.press(5)
    player.expect("001011", moves=1)
    expect(player.status).to_have_text("Moves: 1")


def test_without_its_kernel_no_other_level_can_be_chosen(jupyter, page):
    notebook = jupyter.open(page, "import turnred_widget as tr\ntr.Levels(['11/10', '11/01'])")
    controls = Player(notebook.run(0)).game.locator(".turnred-levels > :enabled")
    expect(controls).to_have_count(2)
    page.evaluate(f"() => {{ {notebook.KERNEL}.shutdown() }}")
    expect(controls).to_have_count(0)
