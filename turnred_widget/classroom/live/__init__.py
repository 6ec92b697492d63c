"""A live class, served from the teacher's own process.

`teacher` holds what the teacher decides, `rounds` the boards that were sent, and `room` who is
there. `student` and `wall` are the two sources of screens. `server`, `pages` and `sockets` carry
those to browsers, each page's work being done at a `desk`, and `widget` carries the wall to a
notebook. `classroom` is what a teacher calls.
"""

from turnred_widget.classroom.live.classroom import Classroom

__all__ = ["Classroom"]
