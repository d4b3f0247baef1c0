"""Finding every solution of a grid puzzle. Start at `solutions.py`."""
