"""The guest's SD card: Debian, the staged packages, and a clone of the project."""

import shutil
import sys
import tarfile

from tests.guest import debian, kernel
from tests.guest.tools import HERE, PROJECT, cached, emptied, run, write

CLONE = "/home/builder/tablepop"
RELEASE = "3a5b895"
RELEASE_CLONE = "/home/builder/release"
CLONE_DISK_BYTES = 64 * 2**20  # a saved guest must find the disk the size that it was
# They would only slow each boot. The steps that want one start it.
NOT_AT_BOOT = ("NetworkManager*", "wpa_supplicant*", "hostapd*", "*.timer", "e2scrub*")


def fresh_card(folder, system):
    packages = ",".join((debian.BASE, debian.SOUND, debian.WIFI))
    root = cached(debian.root, system, packages, debian.STAGED)
    built = cached(kernel.compiled, system, HERE / "workshop.sh", HERE / "board/pi_board.c")
    staged = cached(debian.staged, system, root, built, debian.requirements(system))
    shutil.copy(cached(kernel.initrd, built, HERE / "board/init") / "initrd", folder)
    shutil.copy(next(built.glob("kernel/boot/vmlinuz-*")), folder / "vmlinuz")

    extras = emptied(folder / "extras")
    _add_configuration(extras, system)
    _add_release(extras / RELEASE_CLONE.lstrip("/"))
    if system.arch != "amd64":
        _install_from_outside(extras, system, built, staged)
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
        mke2fs -q -t ext4 -d root card.img 3G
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


def _add_configuration(root, system):
    stock = PROJECT / f"tests/appliance/boot/{system.suite}.txt"
    write(root / "boot/firmware/config.txt", stock.read_text())
    write(root / "etc/hostname", "localhost\n")
    write(root / "etc/hosts", "127.0.0.1 localhost\n")
    write(root / "etc/fstab", "/dev/vda / ext4 defaults 0 0\n")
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


def _install_from_outside(root, system, built, staged):
    """For a root whose apt was never set up: the installer's files, and a venv filled from here."""
    run(PROJECT / "systemd/install.sh", "--root", root)
    _enable(root, "tablepop.service")
    write(root / "etc/machine-id", "0123456789abcdef" * 2 + "\n")
    (root / "etc/systemd/system/systemd-hwdb-update.service").symlink_to("/dev/null")
    shutil.copytree(built / "lgpio", root / "usr/lib/python3/dist-packages")

    venv = root / "opt/tablepop"
    site = venv / f"lib/python{system.python}/site-packages"
    offline = ("--no-index", "--find-links", staged / "wheels", "--no-compile")
    wanted = (_wheel(venv), *debian.requirements(system))
    any_python = "--ignore-requires-python"  # which pip would judge by the host's
    debian.pip(system, "install", *offline, any_python, "--target", site, *wanted)
    write(venv / "pyvenv.cfg", "home = /usr/bin\ninclude-system-site-packages = true\n")
    script = (site / "bin/tablepop").read_text().partition("\n")[2]
    write(venv / "bin/tablepop", f"#!/opt/tablepop/bin/python\n{script}")
    (venv / "bin/tablepop").chmod(0o755)
    (venv / "bin/python").symlink_to("/usr/bin/python3")
