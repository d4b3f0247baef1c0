"""A package for each use of the hall. `mode_list.py` lists their records."""
