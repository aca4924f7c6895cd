from tests.faults.fixtures import disk, open_folder

__all__ = ["disk", "open_folder"]
