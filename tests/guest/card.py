"""The guest's SD card: Debian, the staged packages, and a clone of the project."""

import shutil
import sys
import tarfile

from tests.guest import boot_drive, debian, kernel
from tests.guest.tools import HERE, PROJECT, cached, emptied, run, write

CLONE = "/home/builder/tablepop"
RELEASE = "0ca94d3"
RELEASE_CLONE = "/home/builder/release"
CLONE_DISK_BYTES = 64 * 2**20  # a saved guest must find the disk the size that it was
# They would only slow each boot. The steps that want one start it.
NOT_AT_BOOT = ("NetworkManager*", "wpa_supplicant*", "hostapd*", "*.timer", "e2scrub*")
NOT_AT_BOOT += ("ssh.service", "avahi*")
CLOUD_INIT = """\
datasource_list: [NoCloud, None]
datasource: {NoCloud: {seedfrom: "file:///boot/firmware"}}
ssh_deletekeys: false
ssh_genkeytypes: []
apt: {preserve_sources_list: true}
"""
FSTAB = "/dev/vda / ext4 defaults 0 0\n/dev/vdc /boot/firmware vfat defaults 0 0\n"


def fresh_card(folder, system, installs_itself):
    root = cached(debian.root, system, debian.packages(system), debian.STAGED)
    built = cached(kernel.compiled, system, HERE / "workshop.sh", HERE / "board/pi_board.c")
    staged = cached(debian.staged, system, root, built, debian.requirements(system))
    shutil.copy(cached(kernel.initrd, built, HERE / "board/init") / "initrd", folder)
    shutil.copy(next(built.glob("kernel/boot/vmlinuz-*")), folder / "vmlinuz")

    extras = emptied(folder / "extras")
    _add_configuration(extras)
    _add_release(extras / RELEASE_CLONE.lstrip("/"))
    if installs_itself:
        _add_what_lite_has(extras, built)
    if system.arch != "amd64":
        _set_up_by_hand(extras)
    boot_drive.write_fresh(folder, system)
    script = f"""
        mkdir root && tar -xf "$1" -C root
        for unit in {" ".join(f"'{name}'" for name in NOT_AT_BOOT)}; do
            find root/etc/systemd -type l -path '*.wants/*' -name "$unit" -delete
        done
        tar -c -C extras . | tar -x -C root --keep-directory-symlink
        cp -r "$2" root/usr/lib
        mkdir -p root/srv && cp -r "$3" root/srv/staged
        [ -e root/etc/passwd ] || for list in passwd group; do
            cp root/usr/share/base-passwd/$list.master root/etc/$list
        done
        mke2fs -q -t ext4 -d root card.img 5G
        rm -r root extras
    """
    sources = (root / "root.tar", built / "kernel/usr/lib/modules", staged)
    run("fakeroot", "sh", "-ec", script, "sh", *sources, cwd=folder)
    run("qemu-img", "create", "-f", "qcow2", "-F", "raw", "-b", "card.img", folder / "card.qcow2")


def pack_clone(folder, with_wheel=False):
    """The work tree as it is, committed or not, as a disk for `unpack_clone`."""
    listing = ("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    with tarfile.open(folder / "clone.tar", "w") as archive:
        for name in run(*listing, cwd=PROJECT).split("\0"):
            if (PROJECT / name).is_file():
                archive.add(PROJECT / name, name)
        if with_wheel:
            wheel = _wheel(emptied(folder / "wheel"))
            archive.add(wheel, wheel.name)
    with (folder / "clone.tar").open("r+b") as disk:
        disk.truncate(CLONE_DISK_BYTES)


def unpack_clone(machine):
    machine.run(f"rm -rf {CLONE}; mkdir -p {CLONE}; blockdev --flushbufs /dev/vdb")
    machine.run(f"tar -xmf /dev/vdb -C {CLONE}")


def _wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, PROJECT)
    return next(folder.glob("*.whl"))


def _add_configuration(root):
    (root / "boot/firmware").mkdir(parents=True)
    write(root / "etc/hostname", "localhost\n")
    write(root / "etc/hosts", "127.0.0.1 localhost\n")
    write(root / "etc/fstab", FSTAB)
    write(root / "etc/apt/sources.list", "deb [trusted=yes] file:/srv/staged/apt ./\n")
    write(root / "etc/pip.conf", "[global]\nno-index = yes\nfind-links = /srv/staged/wheels\n")
    # lgpio wakes 2,000 times a second, and emulating that would take most of each run.
    write(root / "etc/systemd/system.conf.d/emulated.conf", "[Manager]\nTimerSlackNSec=10ms\n")
    write(root / "etc/systemd/system/console.service", (HERE / "board/console.service").read_text())
    _enable(root, "console.service")


def _enable(root, unit):
    wanted = root / "etc/systemd/system/multi-user.target.wants"
    wanted.mkdir(exist_ok=True)
    (wanted / unit).symlink_to(f"../{unit}")


def _add_release(clone):
    clone.mkdir(parents=True)
    run("sh", "-ec", f'git archive {RELEASE} | tar -x -C "$0"', clone, cwd=PROJECT)


def _add_what_lite_has(root, built):
    """What Raspberry Pi OS Lite has and Debian lacks."""
    shutil.copytree(built / "lgpio", root / "usr/lib/python3/dist-packages")
    (root / "usr/local/bin").mkdir(parents=True)
    for tool in ("dtparam", "pinctrl"):
        shutil.copy(HERE / "board" / tool, root / "usr/local/bin")
    write(root / "etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg", CLOUD_INIT)


def _set_up_by_hand(root):
    """For a root whose packages were only unpacked."""
    write(root / "etc/machine-id", "0123456789abcdef" * 2 + "\n")
    (root / "etc/systemd/system/systemd-hwdb-update.service").symlink_to("/dev/null")
    (root / "usr/local/bin/awk").symlink_to("/usr/bin/mawk")
    for kind in ("auth", "account", "password", "session"):  # without them, runuser aborts
        write(root / f"etc/pam.d/common-{kind}", f"{kind} required pam_unix.so\n")
