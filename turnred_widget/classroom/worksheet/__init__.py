"""Boards to solve on paper, and their answer key."""

from turnred_widget.classroom.worksheet.sheet import Worksheet, worksheet

__all__ = ["Worksheet", "worksheet"]
