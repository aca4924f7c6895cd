"""The appliance, installed and played in a QEMU guest: `make test-appliance`."""
