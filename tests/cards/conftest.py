from tests.phones.conftest import handsets, lobby

__all__ = ["handsets", "lobby"]
