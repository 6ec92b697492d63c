"""Claim a port, or say in one line why that cannot be done."""

import errno
import socket
from contextlib import suppress

from turnred_widget.errors import TurnRedError, brief

PORTS_TO_TRY = 50


class PortInUseError(TurnRedError):
    """Another program is listening there."""


def listen(host: str, port: int) -> list[socket.socket]:
    """A listening socket for each address of `host`."""
    from tornado.netutil import bind_sockets  # It comes with the `app` extra.

    try:
        return bind_sockets(port, host)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise PortInUseError(
                f"port {port} is in use. Stop the program that has it, or give another --port."
            ) from None
        raise TurnRedError(
            f"cannot listen on {brief(host)}, port {port}: {getattr(error, 'strerror', error)}. "
            "Give an address of this computer, and a port above 1023."
        ) from None


def listen_from(host: str, first: int) -> list[socket.socket]:
    """Listen on `first` or the next free port; failing that, on one that the system picks."""
    for port in range(first, first + PORTS_TO_TRY):
        with suppress(PortInUseError):
            return listen(host, port)
    return listen(host, 0)
