"""Internal. A document as Blender objects, and the objects as a document again."""
