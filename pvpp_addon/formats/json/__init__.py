"""JSON as people type it, with errors that name the line. Rule sets read their moves with it."""
