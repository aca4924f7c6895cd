// SPDX-License-Identifier: MIT OR GPL-2.0-only
/*
 * What a Raspberry Pi has and QEMU's PC lacks, GPIO apart: a device tree that names the board,
 * and I2C bus 1 with a panel on it. Each message to the panel leaves the guest through QEMU's
 * debug console, as two bytes of length (low first) and then the message.
 */
#include <linux/i2c.h>
#include <linux/io.h>
#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>

#define DEBUG_CONSOLE 0xe9
#define PANEL_ADDRESS 0x3c

static bool i2c;
module_param(i2c, bool, 0444);
MODULE_PARM_DESC(i2c, "config.txt turns the bus on");

static bool plugged = true;
module_param(plugged, bool, 0644);
MODULE_PARM_DESC(plugged, "the panel is on the bus");

static int transfer(struct i2c_adapter *bus, struct i2c_msg *messages, int count)
{
	struct i2c_msg *message;

	for (message = messages; message < messages + count; message++) {
		if (!plugged || message->addr != PANEL_ADDRESS || message->flags & I2C_M_RD)
			return -EREMOTEIO;
		outb(message->len & 0xff, DEBUG_CONSOLE);
		outb(message->len >> 8, DEBUG_CONSOLE);
		outsb(DEBUG_CONSOLE, message->buf, message->len);
	}
	return count;
}

static u32 abilities(struct i2c_adapter *bus)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm wires = { .master_xfer = transfer, .functionality = abilities };
static struct i2c_adapter bus = { .owner = THIS_MODULE, .name = "pi_board", .nr = 1, .algo = &wires };

static int show_model(struct seq_file *file, void *unused)
{
	static const char model[] = "Raspberry Pi Zero 2 W Rev 1.0";

	return seq_write(file, model, sizeof(model));
}

static int show_revision(struct seq_file *file, void *unused)
{
	__be32 revision = cpu_to_be32(0x902120);

	return seq_write(file, &revision, sizeof(revision));
}

static int __init power_on(void)
{
	struct proc_dir_entry *tree = proc_mkdir("device-tree", NULL);

	proc_create_single("model", 0444, tree, show_model);
	proc_create_single("linux,revision", 0444, proc_mkdir("system", tree), show_revision);
	return i2c ? i2c_add_numbered_adapter(&bus) : 0;
}
module_init(power_on);
MODULE_LICENSE("Dual MIT/GPL");
