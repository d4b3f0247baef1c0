"""Internal. Designing a puzzle, checking it and trying it; the generator; and making packs."""
