"""Reading and writing files safely, on every system."""
