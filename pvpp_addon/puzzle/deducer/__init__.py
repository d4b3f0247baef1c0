"""Solving a grid puzzle as a person would: by named techniques, the simplest first."""
