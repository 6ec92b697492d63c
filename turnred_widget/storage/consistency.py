"""Check that the parts of a loaded game agree with each other, as they do in any real game."""

from turnred_widget.errors import BoardError
from turnred_widget.game import GameState, Phase
from turnred_widget.model.board import after
from turnred_widget.model.wiring import GridWiring

# Replaying costs the presses times the cells that each can change, which a small file can make
# enormous.
MAX_REPLAY = 10_000_000


def check_consistency(state: GameState) -> None:
    """Raise a BoardError for a state that no play could have reached."""
    _check_phase(state)
    if state.setup_mode and not (state.rules.offers("setup") and state.phase is Phase.INGAME):
        raise BoardError("it is in setup mode, which its rules or its phase do not allow.")
    if state.scramble is not None:
        presses = state.scramble.presses + state.history.undo_stack
        _check_replay_cost(state, len(presses))
        if after(state.scramble.start, presses) != state.board:
            raise BoardError("its scramble and its moves do not lead from the goal to its board.")


def _check_phase(state: GameState) -> None:
    history = state.history
    is_over = state.is_won and state.rules.locks_on_win
    if state.phase is Phase.POSTGAME and not is_over:
        raise BoardError("its phase is POSTGAME, but no win has locked its board.")
    if state.phase is not Phase.POSTGAME and is_over:
        raise BoardError(f"its phase is {state.phase.name}, but it is won, which locks its board.")
    has_begun = history.undo_stack or history.redo_stack or state.scramble or state.deals
    if state.phase is Phase.PREGAME and has_begun:
        raise BoardError("its phase is PREGAME, but it has been dealt or played.")


def _check_replay_cost(state: GameState, presses: int) -> None:
    wiring = state.board.puzzle.wiring
    reach = len(wiring.offsets) if isinstance(wiring, GridWiring) else max(map(len, wiring.effects))
    if presses * reach > MAX_REPLAY:
        raise BoardError(
            f"its {presses:,} presses of up to {reach:,} cells each pass the limit of "
            f"{MAX_REPLAY:,} changes."
        )
