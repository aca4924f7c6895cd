"""The appliance, installed and played in a QEMU guest: `make test-appliance`.

The pins are the kernel's gpio-sim, and the panel's bus is board/pi_board.c. A Buzz! set is made
with uhid, a number pad with uinput, the speaker is snd-aloop, and the box, a phone and a router
each have a mac80211_hwsim radio. The guest has no network: its packages are staged beforehand, from
the host's apt mirror. The arm64 guest's are only unpacked, so it has no cloud-init.
"""
