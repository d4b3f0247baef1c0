"""Internal. What is stored and shared: .pvpp files, share codes, packs and players' records."""
