"""`python -m turnred_widget` is the `turnred` command, for when that is not on the PATH."""

from turnred_widget.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
