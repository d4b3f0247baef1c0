"""Internal. What is drawn over the hall. Modes list layers, which sketch and never draw."""
