"""The daemon: a core that runs the evening, and the displays and controls around it."""

__version__ = "0.2.0"
