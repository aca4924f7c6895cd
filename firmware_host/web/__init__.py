"""One server for phones and the TV. It is loaded only once phones are on."""

__all__ = ["address", "host", "phones", "service", "thread", "touch"]
