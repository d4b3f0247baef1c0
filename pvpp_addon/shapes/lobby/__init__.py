"""The scenery's shapes: the floor, the walls, the lamps and the upper storey."""
