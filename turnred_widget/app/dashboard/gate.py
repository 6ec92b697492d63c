"""What a page may say to its kernel: enough to show widgets and click them, and nothing else.

Voilà's own filter goes by message type alone. It lets a page make any widget in the kernel, write
any widget's traits and shut the kernel down, and it trusts the sizes in a binary frame.
"""

import json
from typing import Any

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1

# A binary frame starts with its number of offsets: for the channel, the header, the parent header,
# the metadata, the content, and the end. More would mean buffers, which no view of ours sends.
SIX_OFFSETS = (6).to_bytes(8, "little")
WIDGET_METHODS = ("custom", "request_state", "request_states")


def admits(frame: str | bytes, *, binary: bool) -> bool:
    """May this frame go to the kernel? `binary` says which protocol the connection agreed on."""
    if isinstance(frame, bytes) != binary:
        return False
    try:
        return _is_harmless(_read(frame))
    except (ValueError, LookupError, TypeError, RecursionError):
        return False


def _read(frame: str | bytes) -> Any:
    if isinstance(frame, str):
        return json.loads(frame)
    if not frame.startswith(SIX_OFFSETS):
        raise ValueError("not a message of five parts")
    channel, parts = deserialize_msg_from_ws_v1(frame)  # type: ignore[no-untyped-call]
    names = ("header", "parent_header", "metadata", "content")
    return {"channel": channel} | dict(zip(names, map(json.loads, parts), strict=True))


def _is_harmless(message: Any) -> bool:
    match message:
        case {
            "channel": "shell",
            "header": {"msg_type": kind, "msg_id": str()},
            "parent_header": dict(),
            "metadata": dict(),
            "content": dict(content),
        } if not message.get("buffers"):
            return _is_for_widgets(kind, content)
    return False


def _is_for_widgets(kind: Any, content: dict[str, Any]) -> bool:
    if kind == "comm_open":
        return bool(content["target_name"] == "jupyter.widget.control")
    if kind == "comm_msg":
        return content["data"]["method"] in WIDGET_METHODS
    return kind in ("kernel_info_request", "comm_info_request", "comm_close")
