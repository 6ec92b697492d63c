"""For teachers: a checker for students' code, worksheets and activities."""
