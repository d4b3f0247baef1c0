"""Drawing tiles: cards, icons, the die, text and tips. Start at `draw_screen.py`."""
