"""The traits that a model starts with."""

import re
from dataclasses import replace

from bpy.types import Object

from ...formats import limits
from ...model import Mesh, Traits
from ...puzzle.grid.guessing import guessed_traits
from ..pieces.parts import members_of


def first_traits(model: Object, mesh: Mesh) -> Traits:
    return replace(guessed_traits(mesh), name=readable(model.name), credit=credit_of(model))


def readable(name: str) -> str:
    """An object's name as people write it: "pumpkin_orange.001" gives "Pumpkin orange"."""
    words = " ".join(re.sub(r"(\.\d{3,})+$", "", name).replace("_", " ").split())
    return words[:1].upper() + words[1:]


def credit_of(model: Object) -> str:
    """The authors and licences in the asset data of the model's objects and collections."""
    blocks = (
        block
        for obj in members_of(model)
        for block in (obj, obj.instance_collection, *obj.users_collection)
    )
    assets = (block.asset_data for block in blocks if block and block.asset_data)
    said = (text for asset in assets for text in (asset.author or asset.copyright, asset.license))
    texts = dict.fromkeys(" ".join(text.split()) for text in said)
    return ", ".join(filter(None, texts))[: limits.NAME_LENGTH]
