"""Command-line options that the lab and the dashboard share."""

import argparse
from collections.abc import Callable

from turnred_widget.errors import brief


def add_server_options(parser: argparse.ArgumentParser, usual_port: int) -> None:
    parser.add_argument(
        "--port",
        type=number_from(0, 65535),
        metavar="N",
        help=f"the port to listen on (default: {usual_port}, or the next that is free)",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the link")


def number_from(low: int, high: int) -> Callable[[str], int]:
    """An argparse type for a whole number in a range."""

    def number(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(
                f"must be a whole number from {low} to {high}, not {brief(text)}"
            )
        return int(text)

    return number
