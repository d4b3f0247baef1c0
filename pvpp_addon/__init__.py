"""Pas vu pas pris for Blender.

Scripts may rely on `pvpp_addon.api`, the command line and the operators. All else is internal.
"""
