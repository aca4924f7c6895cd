"""The guest's SD card: a small Debian 12, a clone of the project, and packages staged for both."""

import shutil
import sys
import tomllib
import zipfile

from tests.guest.tools import HERE, PROJECT, emptied, mirror, run, write

# As on Raspberry Pi OS, an older gpiozero is already there for the venv to outrank.
BASE = "systemd,systemd-sysv,udev,dbus,kmod,procps,sudo,iproute2,python3,python3-gpiozero"
FOR_THE_GUEST = (
    "--only-binary=:all:",
    "--python-version=3.11",
    *(f"--platform=manylinux_2_{minor}_x86_64" for minor in range(17, 37)),
    "--platform=manylinux2014_x86_64",
)
LGPIO_CONTROL = """\
Package: python3-lgpio
Version: 0.2.2.0
Architecture: amd64
Maintainer: Tablepop
Depends: python3
Description: lgpio's own wheel, in the place of Raspberry Pi OS's package
"""
CLONE = "/home/builder/tablepop"


def debian(folder, packages, hook):
    (folder / "fetched").mkdir()
    run(
        "mmdebstrap",
        "--variant=apt",
        "--dpkgopt=force-unsafe-io",
        '--aptopt=Acquire::Check-Valid-Until "false"',
        f"--include={packages}",
        f"--customize-hook={hook}",
        "--customize-hook=sync-out /fetched fetched",
        '--customize-hook=rm -r "$1/fetched"',
        '--customize-hook=chroot "$1" useradd --create-home builder',
        "bookworm",
        "root.tar",
        f"deb {mirror()} bookworm main",
        cwd=folder,
    )


def requirements():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())
    return project["build-system"]["requires"] + project["project"]["dependencies"]


def staged(folder, debian, wanted):
    """An apt repository and a folder of wheels, for an installer with no network."""
    pip = (sys.executable, "-m", "pip", "download", *FOR_THE_GUEST)
    run(*pip, "--dest", folder / "wheels", *wanted)
    run(*pip, "--dest", folder / "lgpio", "lgpio==0.2.2.0")
    shutil.copytree(debian / "fetched/apt", folder / "apt")
    _package_lgpio(folder / "lgpio", folder / "apt")
    write(folder / "apt/Packages", run("dpkg-scanpackages", ".", cwd=folder / "apt"))


def _package_lgpio(folder, repository):
    """Debian has no python3-lgpio."""
    tree = folder / "tree"
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(tree / "usr/lib/python3/dist-packages")
    write(tree / "DEBIAN/control", LGPIO_CONTROL)
    run("dpkg-deb", "--root-owner-group", "--build", tree, repository)
    shutil.rmtree(folder)


def fresh_card(image, debian, unpacked_kernel, staged):
    extras = emptied(image.parent / "extras")
    _add_configuration(extras)
    _add_clone(extras / CLONE.lstrip("/"))
    script = """
        tar -xf "$1" -C root
        cp -r --remove-destination extras/. root
        cp -r "$2" root/usr/lib/modules
        cp -r "$3" root/srv/staged
        mke2fs -q -t ext4 -d root "$4" 2G
        rm -r root extras
    """
    emptied(image.parent / "root")
    sources = (debian / "root.tar", unpacked_kernel / "lib/modules", staged)
    run("fakeroot", "sh", "-ec", script, "sh", *sources, image, cwd=image.parent)


def _add_configuration(root):
    stock = PROJECT / "tests/appliance/boot/bookworm.txt"
    write(root / "boot/firmware/config.txt", stock.read_text())
    write(root / "etc/hostname", "localhost\n")
    write(root / "etc/hosts", "127.0.0.1 localhost\n")
    write(root / "etc/fstab", "/dev/vda / ext4 defaults 0 0\n")
    write(root / "etc/apt/sources.list", "deb [trusted=yes] file:/srv/staged/apt ./\n")
    write(root / "etc/pip.conf", "[global]\nno-index = yes\nfind-links = /srv/staged/wheels\n")
    units = root / "etc/systemd/system"
    write(units / "console.service", (HERE / "board/console.service").read_text())
    (units / "multi-user.target.wants").mkdir()
    (units / "multi-user.target.wants/console.service").symlink_to("../console.service")


def _add_clone(clone):
    """The work tree as it is now, committed or not."""
    listing = run(
        "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=PROJECT
    )
    for name in listing.split("\0"):
        if (PROJECT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, clone / name)
