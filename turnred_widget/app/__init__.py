"""What the `turnred` command runs, with a module for each of its subcommands."""
