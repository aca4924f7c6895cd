from tests.phones.conftest import browser, handsets, lobby

__all__ = ["browser", "handsets", "lobby"]
