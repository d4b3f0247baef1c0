"""Internal. Legal placement, settling, and each rule set's turns."""
