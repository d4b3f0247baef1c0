"""A package for each mode, or pair of modes. `mode_list.py` lists their records."""
