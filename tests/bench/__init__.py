"""`make bench`: Tablepop beside the stock libraries. docs/speed.md gives the method."""
