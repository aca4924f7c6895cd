"""From the panel's settings to what its driver takes."""

from msgspec.structs import asdict

from drivers.panel import PanelWiring
from firmware_host.settings import Settings


def panel_wiring(settings: Settings) -> PanelWiring:
    fields = asdict(settings.panel)
    return PanelWiring(**{name: fields[name] for name in PanelWiring.__struct_fields__})
