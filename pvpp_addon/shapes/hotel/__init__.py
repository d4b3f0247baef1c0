"""Internal. The first shape set. Stored puzzles depend on every measure in here."""

from functools import cache

from ...model import FIRST_SHAPE_SET, Size
from ..kit import rounded
from ..shape_set import ShapeSet
from .armchair import armchair
from .desk import desk
from .ghost import ghost
from .keyhole import keyhole
from .mirror import mirror
from .piano import piano
from .table import table
from .trolley import trolley


@cache
def hotel() -> ShapeSet:
    makers = (piano, desk, armchair, table, mirror, trolley)
    furniture = {make.__name__: rounded(make(), 6) for make in makers}
    return ShapeSet(FIRST_SHAPE_SET, furniture, {size: ghost(size) for size in Size}, keyhole())
