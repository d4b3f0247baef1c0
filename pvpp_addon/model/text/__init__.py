"""Internal. What users read: messages, their translations, and the names of pieces."""
