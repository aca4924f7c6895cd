"""The checks that can be made beside a game: they touch no pin, bus or speaker."""

from collections.abc import Sequence
from pathlib import Path

from drivers import backend
from drivers.speaker import LISTINGS, Speaker
from firmware_host.appliance.doctor.bus import check_bus
from firmware_host.appliance.doctor.findings import Finding, fault, fine
from firmware_host.appliance.doctor.handsets import check_handsets
from firmware_host.appliance.doctor.pins import check_clashes
from firmware_host.appliance.doctor.saves import check_games, check_saves
from firmware_host.appliance.doctor.sound import check_sound
from firmware_host.appliance.doctor.system import System, check_supply, player
from firmware_host.panel.wiring import panel_wiring
from firmware_host.settings import Settings
from firmware_host.shows import SHOWS


def findings_in_play(
    settings: Settings, folder: Path, problems: Sequence[str], root: Path = Path("/")
) -> list[Finding]:
    """For the daemon's own user. `problems` are those that it found in its settings."""
    system, user = System(root), player(installed=False)
    mend = "Correct that, and start Tablepop again."
    found = [fault("settings", problem, mend) for problem in problems]
    found = found or [fine("settings", "read without trouble")]
    found.append(check_saves(system, user, folder))
    found += check_games(folder, {name: show.rules for name, show in SHOWS.items()})
    if model := backend.board_model():
        speaker = Speaker(system.path(str(LISTINGS)))
        found += fine("board", model), *check_supply(system)
        found += check_sound(system, user, speaker, settings.voice.speaker, folder, playing=True)
        found += check_handsets(system, user, settings.handsets.kinds)
        found += *check_bus(system, panel_wiring(settings)), *check_clashes(system, settings)
    return found
