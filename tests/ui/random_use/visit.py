"""One seeded visit: random operators among Blender's own actions, with checks after each."""

import io
import random
from collections import Counter
from contextlib import ExitStack, chdir, redirect_stderr, redirect_stdout
from unittest.mock import patch

import bpy

from pvpp_addon.ui import registry
from pvpp_addon.ui.core import watch
from pvpp_addon.ui.core.mode import mode_of
from pvpp_addon.ui.core.session import session
from pvpp_addon.ui.modes.game.snapshot import GameSnapshot
from pvpp_addon.ui.modes.solve import attempt
from pvpp_addon.ui.play.tiles import Run
from pvpp_addon.ui.play.window.workspace import has_screen
from tests.blender.scenes import start_up_scene
from tests.ui import play_view
from tests.ui.puzzles import sidebar
from tests.ui.random_use import aims, arguments, blender_actions, laws
from tests.ui.random_use.belongings import Belongings, claim
from tests.ui.random_use.folder import furnish
from tests.ui.screen import overlay_texts, undo_step

CALLS = 250
#: How often an operator is drawn, where that is not 1: slow ones and those that end a mode, rarely.
_WEIGHTS = {
    **dict.fromkeys(("generate_puzzle", "export_booklet"), 0.002),
    **{
        "finish_puzzle": 0.04,
        "render_shots": 0.01,
        "export": 0.01,
        "simplify_copy": 0.04,
        "add_from_shelf": 0.5,
    },
    **dict.fromkeys(("build_hall", "new_game", "play_now", "new_puzzle", "leave_mode"), 0.03),
    **dict.fromkeys(("open", "paste_code", "start_puzzle", "next_puzzle", "daily_puzzle"), 0.03),
    **dict.fromkeys(("check_pack", "check_puzzle", "design_from_hall", "set_down"), 0.1),
    **dict.fromkeys(("hint", "look_from_all_doors", "take_back", "restart_puzzle"), 0.3),
    **dict.fromkeys(("enter_play_view", "play_input", "refresh_buttons"), 0.3),
    # These are seldom on offer.
    **dict.fromkeys(("mark_clear", "mark_mirror", "take_offer", "show_offer", "settle_turn"), 8),
    **dict.fromkeys(("apply_suggestion", "show_solution", "show_near_miss", "show_step"), 4),
    **dict.fromkeys(("turn_hint", "follow_hint", "next_catch", "use_hall", "use_as_furniture"), 3),
}
_SEARCHES = ("check_puzzle", "keep_searching", "finish_puzzle")
# The shares of the steps.
_BY_BLENDER = (0.05, 0.12, 0.25)  # By seed.
_AIMED, _ON_A_TILE = 0.35, 0.03
_DRAWN, _UNDONE, _READ_AFRESH = 0.125, 0.01, 0.03


class Visit:
    """`tally` counts what was done, by keys that start with the kind of count."""

    def __init__(self, seed, folder):
        self.seed, self.folder, self.chance = seed, folder, random.Random(seed)
        self.purpose = aims.ROTA[seed % len(aims.ROTA)]
        self.tally, self.log, self.calls = Counter(), [], 0
        self.printed, self.clock, self.tiles = io.StringIO(), 0.0, []

    def run(self, calls=CALLS):
        try:
            with ExitStack() as stack:
                self._arrive(stack)
                while self.calls < calls:
                    self._step()
        except Exception as error:
            story = f"Seed {self.seed} failed at step {len(self.log)}, after:"
            error.add_note("\n  ".join([story, *self.log[-20:]]))
            raise
        return self.tally

    def _arrive(self, stack):
        home = self.folder / "home"
        for surrounding in (
            chdir(self.folder),
            redirect_stderr(self.printed),  # Blender only prints the error of a handler or a poll.
            redirect_stdout(io.StringIO()),
            patch.object(bpy.utils, "user_resource", lambda _, path: str(home / path)),
            patch("secrets.randbelow", self.chance.randrange),
        ):
            stack.enter_context(surrounding)
        start_up_scene()
        claim()
        registry.register()
        stack.callback(registry.unregister)
        furnish(self.folder, self.chance)
        self.operators = dir(bpy.ops.pvpp)
        self.weights = [_WEIGHTS.get(name, 1) for name in self.operators]
        for _ in range(3 if self.purpose == "models" else 1):
            blender_actions.add_model(self.chance, None)
        undo_step()
        self.belongings = Belongings.now()

    def _happens(self, share):
        return self.chance.random() < share

    def _step(self):
        is_edited = bpy.context.mode != "OBJECT"
        share = 0.3 if is_edited else _BY_BLENDER[self.seed % len(_BY_BLENDER)]
        action = self._happens(share) and self._any_action(is_edited)
        is_undone = self._happens(_UNDONE) and action not in blender_actions.BEYOND_UNDO
        if is_undone := is_undone and not is_edited:
            before = laws.essence(watch.current(bpy.context))
            undo_step()
        if action:
            self._act(action)
        else:
            self._call(*self._any_call())
        if is_undone:
            self._undo_to(before)
        if (hall := watch.current(bpy.context)) and self._happens(_READ_AFRESH):
            laws.check_afresh(hall)
        assert not self.printed.getvalue(), self.printed.getvalue()

    def _any_action(self, is_edited):
        if is_edited:
            return self.chance.choice(blender_actions.IN_EDIT_MODE)
        if not bpy.context.scene.objects:
            return blender_actions.add_model
        weights = blender_actions.WEIGHTS
        return self.chance.choices(list(weights), list(weights.values()))[0]

    def _act(self, action):
        obj = blender_actions.any_object(self.chance) if bpy.context.scene.objects else None
        self.log.append(f"{action.__name__}: {obj and obj.name[:40]!r}")
        self._is_done(lambda: action(self.chance, obj) or {"FINISHED"})
        self.tally["blender", action.__name__] += 1
        watch.current(bpy.context)  # The add-on follows the edit, as it would before a redraw.
        self.belongings = Belongings.now()
        self._look_over()

    def _any_call(self):
        """An operator whose poll passes, and its properties."""
        hall, (tiles, self.tiles) = watch.current(bpy.context), (self.tiles, [])
        aim = None
        if bpy.context.mode != "OBJECT":
            pass
        elif tiles and self._happens(_ON_A_TILE / _DRAWN):
            aim = self._click(self.chance.choice(tiles).action)
        elif self._happens(_AIMED):
            aim = aims.next_call(self.chance, self.purpose, hall)
        if aim and getattr(bpy.ops.pvpp, aim[0]).poll():
            return aim
        while True:
            (name,) = self.chance.choices(self.operators, self.weights)
            is_long = name in _SEARCHES and not (hall and aims.is_small(hall))
            if not is_long and getattr(bpy.ops.pvpp, name).poll():
                return name, arguments.for_operator(self.chance, name)

    def _click(self, action):
        if not isinstance(action, Run):
            self.log.append("a tile that only changes the view")
            action(bpy.context)
            self.tally["also", "tiles that change the view"] += 1
        elif self._happens(10 * _WEIGHTS.get(action.operator, 1)):
            drawn = arguments.for_operator(self.chance, action.operator)
            return action.operator, {**drawn, **action.properties}
        return None

    def _call(self, name, properties):
        before = watch.current(bpy.context)
        game = before and before.stored.game
        where = " ".join([mode_of(before).name, *([game.rules] if game else [])])
        self.log.append(f"{where}: pvpp.{name} {str(properties)[:400]}")
        was_solved = before and attempt.is_solved(before)
        is_done = self._is_done(lambda: getattr(bpy.ops.pvpp, name)(**properties))
        self.calls += 1
        self.tally["finished" if is_done else "refused", name] += 1
        self.tally["mode", where] += 1
        after = watch.current(bpy.context)
        if is_done:
            laws.check_finished(name, properties, before, after)
            self._note_progress(name, before, after, was_solved)
        else:
            assert laws.essence(after) == laws.essence(before), "A refusal changed the hall"
        self._look_over(name if is_done else "", properties)

    def _is_done(self, operator):
        try:
            return operator() == {"FINISHED"}
        except RuntimeError as error:
            if "Traceback" in str(error) or not str(error).startswith("Error: "):
                raise
            self.log[-1] += f" -> {str(error).strip()[:100]}"
            return False

    def _note_progress(self, name, before, after, was_solved):
        if name == "am_i_hidden" and attempt.is_solved(after) and not was_solved:
            self.tally["also", "puzzles solved"] += 1
        if before and after and before.stored.game and after.stored.game:
            is_move = name in ("end_turn", "roll_die", "choose_move", "play_bot")
            if is_move and GameSnapshot.of(after).is_over:
                self.tally["also", f"{after.stored.game.rules} games ended"] += 1
                laws.check_afresh(after)

    def _look_over(self, operator="", properties=None):
        """Draw, run the timers, and see what has become of the user's things."""
        if self._happens(_DRAWN):
            self._draw()
        if operator == "leave_play_view":
            session.stop_timers()  # Its timer needs a view that was really drawn.
        for timer in sorted(filter(bpy.app.timers.is_registered, session.timers), key=repr):
            if timer() is None and bpy.app.timers.is_registered(timer):  # No window runs them.
                bpy.app.timers.unregister(timer)
        before, self.belongings = self.belongings, Belongings.now()
        harm = list(before.harm(self.belongings, operator, properties))
        assert not harm, "\n".join(harm)

    def _draw(self):
        self.tally["also", "redraws"] += 1
        sidebar(None)
        overlay_texts()
        if has_screen(bpy.context):
            self.clock += self.chance.choice((0.1, 0.7, 20))
            self.tiles = [tile for tile in play_view.screen(self.clock).tiles if tile.action]
            if self._happens(0.1):
                play_view.enter()

    def _undo_to(self, before):
        after = laws.essence(watch.current(bpy.context))
        undo_step()
        for name, expected in (("undo", before), ("redo", after)):
            self.log.append(name)
            getattr(bpy.ops.ed, name)()
            self.tally["blender", f"checked {name}"] += 1
            assert laws.essence(watch.current(bpy.context)) == expected, f"The {name} is not exact"
        self.belongings, self.tiles = Belongings.now(), []
