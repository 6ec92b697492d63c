"""Boards on a web page that needs no Python, and the results that students send back."""

from turnred_widget.classroom.activity.activity import Activity

__all__ = ["Activity"]
