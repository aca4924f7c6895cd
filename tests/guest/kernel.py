"""Debian's kernel, the modules that make a Pi of it, and the initrd that loads them."""

import shlex
import shutil
from pathlib import Path

from tests.guest.tools import run, write

# Debian builds neither gpio-sim nor the simulated interrupts beneath it.
SIM_SOURCES = ("drivers/gpio/gpio-sim.c", "drivers/gpio/gpiolib.h", "kernel/irq/irq_sim.c")
BOOT_MODULES = ("virtio_pci", "virtio_blk", "crc32c_generic", "ext4", "configfs")


def kernel(folder, debian):
    """Unpack the kernel's packages, and take gpio-sim's source out of them."""
    for package in (debian / "fetched/kernel").glob("*.deb"):
        run("dpkg-deb", "--extract", package, folder)
    run("depmod", "--basedir", folder, version(folder))
    (source,) = folder.glob("usr/src/linux-source-*.tar.xz")
    (folder / "sim").mkdir()
    patterns = [f"*/{name}" for name in SIM_SOURCES]
    run("tar", "-xf", source, "-C", folder / "sim", "--wildcards", "--xform=s#.*/##", *patterns)
    source.unlink()


def version(unpacked):
    return next((unpacked / "lib/modules").iterdir()).name


def initrd(folder, unpacked, board_source, init):
    tree = folder / "tree"
    for name in ("bin", "modules", "board"):
        (tree / name).mkdir(parents=True)
    shutil.copy(init, tree)
    shutil.copy(unpacked / "bin/busybox", tree / "bin")
    for order, module in enumerate(_boot_modules(unpacked)):
        shutil.copy(module, tree / f"modules/{order:02}-{module.name}")
    for module in _build_board(folder / "source", unpacked, board_source):
        shutil.copy(module, tree / "board")
    names = "\n".join(str(path.relative_to(tree)) for path in sorted(tree.rglob("*")))
    run("cpio", "--create", "--format=newc", "-O", folder / "initrd", input=names, cwd=tree)


def _boot_modules(unpacked):
    """Their files, each after those it needs. This only lists them: nothing is loaded here."""
    where = ("--dirname", unpacked, "--set-version", version(unpacked))
    steps = run("modprobe", "--show-depends", *where, "--all", *BOOT_MODULES).splitlines()
    return dict.fromkeys(Path(shlex.split(step)[1]) for step in steps if step.startswith("insmod"))


def _build_board(source, unpacked, board_source):
    shutil.copytree(unpacked / "sim", source)
    shutil.copy(board_source, source)
    # irq_sim expects to be built in: as a module it needs a licence and an exported call.
    text = (source / "irq_sim.c").read_text()
    text = text.replace("handle_simple_irq(irq_to_desc(irqnum))", "generic_handle_irq(irqnum)")
    write(source / "irq_sim.c", f'#include <linux/module.h>\n{text}MODULE_LICENSE("GPL");\n')
    write(source / "Kbuild", "obj-m := irq_sim.o gpio-sim.o pi_board.o\n")

    (common,) = unpacked.glob("usr/src/linux-headers-*-common")
    headers = unpacked / f"usr/src/linux-headers-{version(unpacked)}"
    run("make", "-C", headers, "-f", common / "Makefile", f"M={source}", "modules")
    return source.glob("*.ko")
