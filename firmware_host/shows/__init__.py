"""Each game as the table meets it. A new game is one more line here."""

from typing import Any

from firmware_host.core.show import Show
from firmware_host.shows.butt_hurt import ButtHurtShow
from firmware_host.shows.crappy_birthday import CrappyBirthdayShow
from firmware_host.shows.new_butt import NewButtShow

_IN_THE_MENU: tuple[Show[Any], ...] = (
    NewButtShow(),
    CrappyBirthdayShow(),
    ButtHurtShow(),
)
SHOWS = {show.id: show for show in _IN_THE_MENU}
