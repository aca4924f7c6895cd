"""The commands that seat robots. controllers/robots.py plays for them."""

from msgspec.structs import replace

from firmware_host.core.controller import Controller
from firmware_host.core.evening import Command, Core
from firmware_host.core.game_options import GameOptions
from firmware_host.core.hosting import OpenLobby, begin, lobby_of
from games.characters import ROBOTS
from games.rules import require


def no_robot(core: Core) -> str:
    """Why the lobby cannot take another robot. Empty if it can."""
    show = lobby_of(core)
    if show.rules.FEWEST_PEOPLE is None:
        return "This game has no robots"
    if GameOptions(core, show).mode == "box":
        return "Robots only play all on screen"
    if len(core.party.seats) >= show.rules.MOST:
        return f"{show.rules.MOST} players at most"
    if len(core.party.robots) >= min(show.rules.MOST - show.rules.FEWEST_PEOPLE, len(ROBOTS)):
        return "Leave room for people"
    return ""


class AddRobot(Command, frozen=True):
    """In the first free seat after the others."""

    def run(self, core: Core, by: Controller) -> None:
        reason = no_robot(core)
        require(not reason, reason)
        seat = core.party.add_robot()
        core.cue("joined", "join", core.party.name(seat))


class PlayRobot(Command, frozen=True):
    """One person against one robot, at once, with the options that suit a first game."""

    game: str

    def run(self, core: Core, by: Controller) -> None:
        show, party = core.dealer.shows.get(self.game), core.party
        require(show and show.first_game is not None, "That game needs more people")
        OpenLobby(self.game).run(core, by)
        show, person = lobby_of(core), min(party.people, default=1)
        if len(party.people) > 1:
            core.cue("unseated", words=f"Only {party.name(person)} plays this one", aside=True)
        for seat in party.seats - {person}:
            core.claims.free(None, seat)
        party.seats, party.robots = {person}, {}
        party.add_robot()
        setup = GameOptions(core, show).setup(person)
        options = setup.options | dict(show.first_game or {})
        begin(core, show, replace(setup, mode="full", options=options), "pass", ())
