"""What the virtual table and the phones share: a web server beside the daemon."""
