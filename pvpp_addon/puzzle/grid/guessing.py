"""A first guess at how a designer's model should behave in a grid puzzle."""

from ...model import Mesh, Traits


def guessed_traits(mesh: Mesh) -> Traits:
    """The `turns` and `solid` that suit a mesh, which stands upright."""
    return Traits()
