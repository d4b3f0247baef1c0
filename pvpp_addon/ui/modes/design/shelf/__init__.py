"""The shelf: a designer's pieces, at hand from one puzzle to the next, and kits of them."""
