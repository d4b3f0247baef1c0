"""A tiny rule set that shares no phase and no move with Bonus. All of it is in this file.

Each player in turn walks one ghost in, or turns the keyhole to a side. Then the die decides whether
the last side's door looks. A ghost that is never seen scores its player the file's `prize`.
"""

from dataclasses import dataclass, replace

from pvpp_addon.bots.thinking import thinking
from pvpp_addon.formats.json.spelling import Vocabulary
from pvpp_addon.formats.json.values import SIDES, placement_json, read_placements
from pvpp_addon.games.common.look import die, look
from pvpp_addon.games.common.rule_set import RuleSet
from pvpp_addon.games.common.seating import seated, with_their_ghosts
from pvpp_addon.games.common.state import Chance, RecordedLook, State, Turn
from pvpp_addon.model.game import Move, Placement
from pvpp_addon.model.hall import Door, Side
from pvpp_addon.model.text.message import Message
from pvpp_addon.rules.placement import placed
from pvpp_addon.rules.problem import Rule, RuleError

PHASES = {"dash": Message("Dash"), "peer": Message("Peer"), "done": Message("Done")}
KEYS = Vocabulary.of(("dash", "turn", "peer"))


@dataclass(frozen=True)
class Dash(Move):
    placement: Placement


@dataclass(frozen=True)
class TurnKeyhole(Move):
    side: Side


@dataclass(frozen=True)
class Peer(Move):
    number: int


@dataclass(frozen=True, kw_only=True)
class DashState(State):
    def after(self, move):
        if isinstance(move, Peer) != (self.phase == "peer"):
            raise RuleError(Rule.PHASE, self.prompt)
        state = replace(self, game=replace(self.game, moves=(*self.game.moves, move)))
        if isinstance(move, Peer):
            caught = self.peek(move).caught
            state = replace(state, layout=self.layout.with_poses(dict.fromkeys(caught)))
            winner = max(state.scores, key=state.scores.get)
            return replace(state, boxed=caught, phase="done", to_play=None, winners=(winner,))
        if isinstance(move, Dash):
            state = replace(state, layout=placed(self.layout, move.placement))
        else:
            state = replace(state, side=move.side)
        if self.acting == self.players[-1]:
            return replace(state, phase="peer", to_play=self.players[0])
        return replace(state, to_play=self.players[self.players.index(self.acting) + 1])

    @property
    def scores(self):
        colours = [ghost.colour for ghost in self.hidden]
        return {p.colour: colours.count(p.colour) * self.game.options for p in self.players}

    @property
    def chance(self):
        peers = {number: Peer(number) for number in (1, 2, 3)}
        return (
            Chance(peers[die(self.game.seed, "peer") % 3 + 1], peers)
            if self.phase == "peer"
            else None
        )

    @property
    def playable(self):
        return (f"{self.acting.colour}-small-1",) if self.phase == "dash" else ()

    def move_with(self, placed):
        return Dash(placed[0]) if placed else super().move_with(placed)

    def peek(self, move):
        if not isinstance(move, Peer):
            return None
        door = Door(self.side, move.number)
        return RecordedLook(door, look(self, door).caught)

    @property
    def task(self):
        return Message("{who} must {what}", who=self.acting.colour.label, what=self.phase)

    @property
    def phase_label(self):
        return PHASES[self.phase]

    def turn(self, placed):
        if self.phase != "dash":
            return Turn()
        sides = {Message("Face {side}", side=side.label): TurnKeyhole(side) for side in Side}
        return Turn(dict.fromkeys(self.playable), Message("Go!") if placed else None, choices=sides)

    def describe(self, move, *, fully=False):
        return Message("{who} chose {what}", who=self.acting.colour.label, what=type(move).__name__)

    @property
    def report(self):
        return {"prize": self.game.options}


def start(opening, game):
    players = seated(game.players)
    return DashState(
        opening=opening,
        game=replace(game, moves=(), options=game.options or 10),
        players=players,
        layout=with_their_ghosts(opening, players),
        phase="dash",
        to_play=players[0],
        side=Side.SOUTH,
        rounds=1,
    )


def read(game, fields, ids):
    def move(keys):
        if keys["dash"].given:
            return Dash(*read_placements(keys["dash"], "ghost", ids))
        return (
            TurnKeyhole(keys["turn"].choice(SIDES))
            if keys["turn"].given
            else Peer(keys["peer"].integer(1, 3))
        )

    moves = tuple(move(item.fields(KEYS)) for item in fields["moves"].items())
    prize = fields["prize"].integer(1, 99) if fields["prize"].given else None
    return replace(game, moves=moves, options=prize)


def write(game):
    def written(move):
        match move:
            case Dash(placement):
                return {"dash": [placement_json("ghost", placement)]}
            case TurnKeyhole(side):
                return {"turn": side}
        return {"peer": move.number}

    return {"prize": game.options, "moves": [*map(written, game.moves)]}


def always_south(state, chance):
    yield thinking(state.acting.colour, 0.0)
    return TurnKeyhole(Side.SOUTH)


DASH = RuleSet("dash", Message("Dash"), start, read, write, ("prize",), {"easy": always_south})
