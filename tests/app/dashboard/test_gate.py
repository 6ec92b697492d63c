"""Which messages go through to a kernel, in both of Jupyter's WebSocket protocols."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.app.dashboards import frame, message
from turnred_widget.app.dashboard.gate import SIX_OFFSETS, admits

CLICK = message("comm_msg", {"comm_id": "a", "data": {"method": "custom", "content": {}}})


def verdicts(sent):
    return admits(frame(sent), binary=True), admits(json.dumps(sent, default=str), binary=False)


@pytest.mark.parametrize(
    "sent",
    [
        CLICK,
        message("kernel_info_request", {}),
        message("comm_open", {"comm_id": "a", "target_name": "jupyter.widget.control"}),
        message("comm_msg", {"comm_id": "a", "data": {"method": "request_states"}}),
    ],
)
def test_what_a_page_needs_goes_through(sent):
    assert verdicts(sent) == (True, True)


@pytest.mark.parametrize(
    "sent",
    [
        message("execute_request", {"code": "1"}),
        message("complete_request", {"code": "", "cursor_pos": 0}),
        message("inspect_request", {"code": "open", "cursor_pos": 0}),
        message("history_request", {}),
        message("shutdown_request", {}),
        message("debug_request", {}, channel="control"),
        message("comm_open", {"comm_id": "a", "target_name": "jupyter.widget"}),
        message("comm_msg", {"comm_id": "a", "data": {"method": "update", "state": {}}}),
        message("comm_msg", {"comm_id": "a", "data": None}),
        message("comm_msg", {}),
        message("comm_msg", []),
        message(["comm_msg"], {}),
        CLICK | {"channel": "control"},
        CLICK | {"header": None},
        CLICK | {"buffers": [b"1"]},
    ],
)
def test_anything_else_does_not(sent):
    assert verdicts(sent) == (False, False)


def test_a_frame_of_the_other_protocol_does_not():
    assert not admits(frame(CLICK), binary=False)
    assert not admits(json.dumps(CLICK), binary=True)


def test_deep_nesting_does_not():
    assert not admits("[" * 100_000, binary=False)


@given(st.text() | st.binary() | st.binary().map(SIX_OFFSETS.__add__))
def test_noise_does_not(noise):
    assert not admits(noise, binary=isinstance(noise, bytes))
