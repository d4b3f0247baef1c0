"""The user's own models: finding, describing, fitting, simplifying and mending them."""
