"""Furniture as the flat tiles that stand between an eye and a ghost."""
