"""Internal. The tool by which a piece follows the mouse. Features say how it is handled."""
