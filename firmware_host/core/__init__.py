"""The evening, with no pixels, pins or sockets: commands go in, and views and cues come out.

`hosting`, `seating` and `playing` hold the commands. The names here are all that a client or a
game's show needs beside those.
"""

from firmware_host.core.accolades import Accolade
from firmware_host.core.beats import Beat, reading_time, standings
from firmware_host.core.card_form import Blank, CardForm
from firmware_host.core.chance import Chance
from firmware_host.core.client import Client
from firmware_host.core.controller import BOX, Controller
from firmware_host.core.cues import Cue
from firmware_host.core.evening import Command, Core
from firmware_host.core.match import Match
from firmware_host.core.notice import Notice
from firmware_host.core.options import Option, Several
from firmware_host.core.prompts import Ask, Choice, Prompt, confirm, pick_player
from firmware_host.core.show import Show

__all__ = [
    "BOX",
    "Accolade",
    "Ask",
    "Beat",
    "Blank",
    "CardForm",
    "Chance",
    "Choice",
    "Client",
    "Command",
    "Controller",
    "Core",
    "Cue",
    "Match",
    "Notice",
    "Option",
    "Prompt",
    "Several",
    "Show",
    "confirm",
    "pick_player",
    "reading_time",
    "standings",
]
