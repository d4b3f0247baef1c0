"""Internal. The games: a package for each rule set, and what plays and replays any of them."""
