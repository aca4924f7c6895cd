"""The box as a machine: systemd, power, its disk and the doctor."""

__all__ = ["beacon", "cannot_start", "doctor", "lookout", "mounts", "systemd", "wifi"]
