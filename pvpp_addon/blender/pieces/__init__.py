"""Pieces as objects: finding, reading and moving them."""
