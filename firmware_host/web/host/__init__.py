"""The host page's side of the box. Only `client` is imported before a phone asks for anything."""

__all__ = ["client", "wifi"]
