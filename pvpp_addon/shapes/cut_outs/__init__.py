"""Cutting triangles along the edge of a texture's alpha, as for leaves and lace."""
