"""How a shape is drawn: its paints, materials and textures. Sight ignores all of it."""
