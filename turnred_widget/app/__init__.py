"""What the `turnred` command runs: the lessons, the dashboard and the solver."""
