"""Internal. Who is seen through a keyhole, with a proof for each. Start at `sight.py`.

A *case* is one ghost looked at from one door. Everything here works on many cases at once, as
arrays with the case along their last axis, since numpy's cost is mostly for each call.
"""
