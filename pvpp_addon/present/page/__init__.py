"""Internal. The HTML page: one file, without scripts, that needs no network. Start at `pages`."""
