"""The table's own switches for its stand-in network."""

from msgspec import Struct

from drivers.virtual.wifi import VirtualRadio


class MoveRouter(Struct, tag="router"):
    name: str
    in_reach: bool


class RouterView(Struct):
    name: str
    password: str
    in_reach: bool


def routers(radio: VirtualRadio) -> list[RouterView]:
    return [RouterView(one.network.name, one.password, one.in_reach) for one in radio.routers]


def move_router(radio: VirtualRadio, order: MoveRouter) -> None:
    for router in radio.routers:
        if router.network.name == order.name:
            router.in_reach = order.in_reach
