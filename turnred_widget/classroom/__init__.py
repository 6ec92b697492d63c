"""For teachers: a checker for students' code, assignments, hand-outs and a live class."""

from turnred_widget.classroom.old_pickles import stand_in_for_old_modules

stand_in_for_old_modules()
