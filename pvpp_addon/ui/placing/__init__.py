"""Internal. The tool by which a piece follows the mouse. Modes say how it is handled."""
