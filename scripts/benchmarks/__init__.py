"""The parts of scripts/benchmark.py. Each has a `run()` that yields `report.Row`s."""
