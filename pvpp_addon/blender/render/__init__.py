"""Pictures of a layout, rendered with Cycles. Start at `photographer.py`."""
