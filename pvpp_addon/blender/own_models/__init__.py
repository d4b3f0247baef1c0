"""The user's own models: finding, describing, fitting, simplifying, backing up and mending them."""
