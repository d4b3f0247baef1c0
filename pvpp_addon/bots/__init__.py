"""Internal. Computer players."""
