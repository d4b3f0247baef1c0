"""What a stored hall means: the same in every release, and on every version of Blender."""

from pvpp_addon import api


def facts_of(hall):
    checked = api.check(hall)
    facts = {
        "title": hall.get("title"),
        "seen": {
            door: {ghost: how["via"] for ghost, how in seen.items()}
            for door, seen in checked["doors"].items()
        },
        "problems": [problem["rule"] for problem in checked["problems"]],
    }
    if "game" in hall:
        facts["replay"] = api.replay(hall)
    if "puzzle" in hall:
        facts["solutions"] = api.solve(hall)["solutions"]
    return facts
