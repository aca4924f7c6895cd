"""A radio among made-up networks. It touches nothing of this computer's."""

import time

from msgspec import Struct

from drivers import PartError, wifi
from drivers.wifi import (
    JoinNetwork,
    NearbyNetwork,
    RadioOrder,
    RadioState,
    Rejoin,
    StartHotspot,
    SwitchOn,
)


class VirtualRouter(Struct):
    network: NearbyNetwork
    password: str = ""
    in_reach: bool = True


class VirtualRadio:
    def __init__(self, change_s: float = 0.0) -> None:
        """It starts at home. `change_s` is how long each change of network takes."""
        self.routers = [
            VirtualRouter(NearbyNetwork("Pretend home", 90, "wpa"), "home sweet home"),
            VirtualRouter(NearbyNetwork("Next door", 55, "wpa3"), "bring cake"),
            VirtualRouter(NearbyNetwork("Café <free>", 30, "open")),
            VirtualRouter(NearbyNetwork("Office", 20, "other")),
        ]
        self.known = ["Pretend home"]
        self.hotspot: StartHotspot | None = None
        self.on = True
        self.cable = False
        self.guests = 0
        self.fails_with_a_password = False  # as the hotspot of some Zero 2 W boards does
        self.country = ""
        self._change_s = change_s

    def look(self) -> RadioState | None:
        """Like NetworkManager, it joins a known network by itself unless it is a hotspot."""
        names = {network.name for network in self.nearby()}
        joined = next((name for name in self.known if name in names), "")
        hosting = bool(self.hotspot)
        guests = self.guests if hosting else 0
        stuck = self.fails_with_a_password and self.hotspot and self.hotspot.password
        served = guests > 0 and not stuck
        return RadioState(
            self.on, joined, hosting, guests, bool(self.known), self.cable, self.country, served
        )

    def nearby(self) -> list[NearbyNetwork]:
        listening = self.on and not self.hotspot
        return [router.network for router in self.routers if router.in_reach and listening]

    def obey(self, order: RadioOrder) -> None:
        match order:
            case SwitchOn(country):
                self.on, self.country = True, country or self.country
            case StartHotspot():
                self._change(order)
            case Rejoin():
                self._change(None)
            case JoinNetwork():
                self._change(None)
                self._join(order)

    def _change(self, hotspot: StartHotspot | None) -> None:
        time.sleep(self._change_s)
        self.hotspot = hotspot

    def _join(self, order: JoinNetwork) -> None:
        router = next((one for one in self.routers if one.network.name == order.name), None)
        if not router or not router.in_reach:
            raise PartError(wifi.OUT_OF_REACH)
        wifi.check_security(router.network.security, order.password)
        if order.password != router.password:
            raise PartError(wifi.not_let_in(router.network.security == "wpa3"))
        self.known = [order.name, *(name for name in self.known if name != order.name)]
