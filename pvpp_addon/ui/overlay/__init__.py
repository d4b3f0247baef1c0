"""Internal. What is drawn over the hall. Features add layers, which sketch and never draw."""
