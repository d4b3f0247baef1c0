"""Internal. Who is seen through a keyhole, with a proof for each. Start at `sight.py`."""
