"""Phones as private hands, and the big screen.

The desk, the holds, the switch and the scenes run on the daemon's loop and import nothing slow.
The rest is the server, which is loaded only once phones are on and has a thread of its own.
"""
