"""Internal. The `pvpp` command: its behaviour is public, its modules are not."""
