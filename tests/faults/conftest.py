from tests.faults.fixtures import disk

__all__ = ["disk"]
