"""One module for each command of `tablepop`."""
