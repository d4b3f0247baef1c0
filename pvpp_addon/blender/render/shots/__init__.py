"""Internal. Keyhole shots, their annotations, the contact sheet and the plan. Start at `album`."""
