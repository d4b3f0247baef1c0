"""Internal. What is shown, without Blender: the plan, the page and the commands' reports."""
