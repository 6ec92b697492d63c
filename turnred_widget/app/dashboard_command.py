"""`turnred dashboard`: serve both games as a web page."""

import argparse
import os
import re
import secrets

from turnred_widget.app.installation import require
from turnred_widget.app.options import add_server_options, number_from
from turnred_widget.app.ports import listen, listen_from
from turnred_widget.errors import TurnRedError, brief

USUAL_PORT = 8866
USUAL_VISITORS = 40
SEATS_BEYOND_THE_CLASS = 10
MOST_VISITORS = 200


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_server_options(parser, USUAL_PORT)
    parser.add_argument(
        "--host",
        type=_address,
        metavar="ADDRESS",
        help="listen on this address (0.0.0.0 for all), and require a token; "
        "without it, only this computer can connect",
    )
    parser.add_argument(
        "--students",
        type=number_from(0, MOST_VISITORS),
        default=0,
        metavar="N",
        help="have games ready for N visitors, so that a class arriving together need not wait",
    )
    parser.add_argument(
        "--max-visitors",
        type=number_from(1, MOST_VISITORS),
        metavar="N",
        help=f"tell newcomers that the room is full once N pages are open (default: "
        f"{USUAL_VISITORS}, or {SEATS_BEYOND_THE_CLASS} more than --students if that is more)",
    )
    parser.add_argument(
        "--base-url",
        type=_prefix,
        default="/",
        metavar="PREFIX",
        help="serve under a URL prefix, such as /games/",
    )


def run(args: argparse.Namespace) -> int:
    seats = seat_count(args.students, args.max_visitors)
    require("voila", "Voilà")
    require("ipykernel", "a kernel")
    host = args.host or "127.0.0.1"
    sockets = listen_from(host, USUAL_PORT) if args.port is None else listen(host, args.port)

    from turnred_widget.app.dashboard.server import Plan, serve

    plan = Plan(
        host=host,
        base_url=args.base_url,
        token=(os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(10)) if args.host else "",
        students=args.students,
        seats=seats,
        open_browser=not args.no_browser,
    )
    serve(plan, sockets)
    return 0


def seat_count(students: int, max_visitors: int | None) -> int:
    if max_visitors is None:
        return max(USUAL_VISITORS, students + SEATS_BEYOND_THE_CLASS)
    if max_visitors < students:
        raise TurnRedError(
            f"--max-visitors {max_visitors} leaves no room for --students {students}. "
            "Raise it, or leave it out."
        )
    return max_visitors


def _address(text: str) -> str:
    if not (address := text.strip("[] ")):
        raise argparse.ArgumentTypeError("must be an address, such as 0.0.0.0")
    return address


def _prefix(text: str) -> str:
    parts = [part for part in text.split("/") if part]
    if not all(re.fullmatch(r"[\w.~@-]+", part, re.ASCII) and part.strip(".") for part in parts):
        raise argparse.ArgumentTypeError(f"must be a path such as /games/, not {brief(text)}")
    return "/".join(["", *parts, ""])
