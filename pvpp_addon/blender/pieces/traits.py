"""A shape's traits, kept on each object that has the shape, so that they follow it anywhere."""

import json

from bpy.types import Object

from ...model import Traits
from ..scene.stored import damaged, too_new

_KEY = "pvpp_traits"
_VERSION = 1  # Its own: a model on the shelf, or appended alone, has no root to carry one.


def traits_of(obj: Object) -> Traits:
    try:
        values = dict(json.loads(obj.get(_KEY) or "{}"))
        if values.pop("version", _VERSION) > _VERSION:
            raise too_new()
        traits = Traits(**values)
    except (TypeError, ValueError) as error:
        raise damaged(obj) from error
    if not traits.is_sound:
        raise damaged(obj)
    return traits


def set_traits(obj: Object, traits: Traits) -> None:
    if traits == Traits():
        obj.pop(_KEY, None)
    else:
        obj[_KEY] = json.dumps({"version": _VERSION, **vars(traits)})
    obj.update_tag()
