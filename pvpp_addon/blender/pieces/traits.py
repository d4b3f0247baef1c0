"""A shape's traits, kept on each object that has the shape, so that they follow it anywhere."""

import json

from bpy.types import Object

from ...model import Traits
from ..scene.stored import damaged

_KEY = "pvpp_traits"


def traits_of(obj: Object) -> Traits:
    try:
        traits = Traits(**json.loads(obj.get(_KEY) or "{}"))
    except (TypeError, ValueError) as error:
        raise damaged(obj) from error
    if not traits.is_sound:
        raise damaged(obj)
    return traits


def set_traits(obj: Object, traits: Traits) -> None:
    if traits == Traits():
        obj.pop(_KEY, None)
    else:
        obj[_KEY] = json.dumps(vars(traits))
    obj.update_tag()
