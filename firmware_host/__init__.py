"""The daemon: command line, event loop, scenes, drawing, journal and web pages."""
