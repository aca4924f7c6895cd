"""Every route under /hosting/, and the one guard in front of them all."""

import asyncio
import threading
from functools import partial

from aiohttp import web

from firmware_host.core.commands.game import Locked
from firmware_host.core.commands.guests import AskToOwn
from firmware_host.core.gateway import STAGE, Command, Gateway, NotAllowed, PinNeeded, phone
from firmware_host.web.auth import is_own_page
from firmware_host.web.connections import json_reply
from firmware_host.web.host import HostServices, decks, history, upkeep, wifi
from firmware_host.web.host.call import HostCall, Routes, TooLarge, Unconfirmed
from games.errors import BadInput, Illegal

ASK = "POST", "ask"  # the only route that is open to any phone
STATUS = {NotAllowed: 403, TooLarge: 413}


async def _order(kind: type[Command], call: HostCall) -> None:
    """POST do/Name runs the core's command of that name. The body has its fields."""
    command = await call.json(kind)

    def run() -> None:
        if confirm := call.gateway.question_before(command):
            call.confirm(confirm.question, confirm.note, confirm.hold)
        call.gateway.do(command, call.by)

    await asyncio.wrap_future(call.gateway.jobs.submit(run))


class HostRoutes:
    def __init__(self, gateway: Gateway, services: HostServices) -> None:
        self._gateway = gateway
        self._services = services
        self.file_lock = threading.Lock()
        orders = [kind for kind in Command.__subclasses__() if kind.SENDER not in ("box", "device")]
        # Every other route is the owner's.
        self._for_the_host = {("GET", "fame"), ("GET", "albums")} | {
            ("POST", f"do/{kind.__name__}") for kind in orders if kind.SENDER != "owner"
        }
        self.routes: Routes = {
            **{("POST", f"do/{kind.__name__}"): partial(_order, kind) for kind in orders},
            **decks.ROUTES,
            **history.ROUTES,
            **upkeep.routes(services.data_dir),
            **(wifi.routes(services.wifi) if services.wifi else {}),
            **(upkeep.laptop_routes(services.laptop) if services.laptop else {}),
        }

    async def serve(self, request: web.Request, sender: str | None) -> web.StreamResponse:
        try:
            answer = await self._answer(request, sender)
        except Unconfirmed as unconfirmed:
            return json_reply(unconfirmed.question, 428)
        except Locked as lock:
            return json_reply({"reason": str(lock), "needs": "key"}, 423)
        except PinNeeded as lock:
            return json_reply({"reason": str(lock), "needs": "pin"}, 423)
        except (Illegal, BadInput) as refusal:
            return json_reply({"reason": str(refusal)}, STATUS.get(type(refusal), 400))
        except ChildProcessError as error:
            return json_reply({"reason": f"Tablepop could not finish that: {error}"}, 500)
        except OSError as error:
            return json_reply({"reason": f"Check the disk: {error.strerror}"}, 500)
        return answer if isinstance(answer, web.StreamResponse) else json_reply(answer)

    async def _answer(self, request: web.Request, sender: str | None) -> object:
        if not (sender or is_own_page(request)):
            raise NotAllowed
        route = request.method, request.match_info["route"]
        by = phone(sender) if sender else STAGE
        if route == ASK:
            await asyncio.wrap_future(self._gateway.submit(AskToOwn(), by))
            return None
        if not self._gateway.may_send("host" if route in self._for_the_host else "owner", by):
            raise NotAllowed
        if route not in self.routes:
            raise web.HTTPNotFound
        call = HostCall(request, by, self._gateway, self._services, self.file_lock)
        return await self.routes[route](call)
