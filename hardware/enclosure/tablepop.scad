// The Tablepop box, its popper and a hand-held seat button. NOT YET PRINTED.
// Open this file in OpenSCAD; the sizes are in sizes.scad.

include <sizes.scad>
include <printed.scad>
include <bought.scad>

part = "together";  // [together, apart, plug_on, clashes, tray, case, base, popper_shell, popper_base, popper_dome, grip, grip_cap]

module upside_down(height) translate([0, 0, height]) rotate([180, 0]) children();

// `lift` pulls the parts apart.
module popper_assembly(lift) {
    color("gold") render() popper_base();
    sensor_room();
    switch_room();
    color("tomato") translate([0, 2 * lift, dome_z]) popper_dome();
    color("gold") translate([0, 4 * lift]) render() popper_shell();
}

module grip_assembly(lift) {
    color("gold") grip();
    translate([0, 0, 2 * lift]) {
        color("gold") grip_cap();
        translate([0, 0, grip[1] + wall + hair]) button_room();
    }
}

module case_assembly() {
    color("steelblue") render() case();
    color("white") translate([0, 0, box.z - 0.6]) linear_extrude(0.3) case_labels();
    panel_room();
    console_room();
    sockets_room();
    buzzer_room();
}

module base_assembly() {
    color("steelblue") base();
    pi_room();
    speaker_room();
}

// Whatever any two of the children share.
module shared()
    for (one = [1:$children - 1]) intersection() { children(one); children([0:one - 1]); }

// Nothing but a marker cube when all fits. OpenSCAD refuses to write an empty file.
module clashes() {
    translate([-100, -100]) cube(1);
    shared() {
        pi_room();
        panel_room();
        console_room();
        sockets_room();
        buzzer_room();
        speaker_room();
        translate([0, 0, -hair]) base();
        case();
    }
    shared() {
        sensor_room();
        switch_room();
        translate([0, 0, -hair]) popper_base();
        translate([0, 0, dome_z]) popper_dome();
        popper_shell();
    }
    shared() {
        translate([0, 0, grip[1] + wall + hair]) button_room();
        grip_cap();
        grip();
    }
    shared() {
        plug_on_room();
        tray();
    }
}

if (part == "together") {
    base_assembly();
    case_assembly();
    translate([each popper_at, box.z + wall]) popper_assembly(0);
    if (seats) translate([box.x + 45, 60, -wall]) grip_assembly(0);
} else if (part == "apart") {
    base_assembly();
    translate([-15, 0, box.z]) rotate([0, 180]) case_assembly();
    translate([box.x + 50, 10]) popper_assembly(36);
    translate([box.x + 125, 60]) grip_assembly(20);
} else if (part == "plug_on") {
    color("steelblue") render() tray();
    plug_on_room();
    translate([115, -15]) handset_shape();
    translate([-85, -30]) phone_shape();
}
else if (part == "clashes") clashes();
// The rest lie as they are printed.
else if (part == "tray") translate([0, 0, wall]) tray();
else if (part == "case") upside_down(box.z) case();
else if (part == "base") translate([0, 0, wall]) base();
else if (part == "popper_shell") upside_down(popper[1]) popper_shell();
else if (part == "popper_base") translate([0, 0, wall]) popper_base();
else if (part == "popper_dome") popper_dome();
else if (part == "grip") grip();
else if (part == "grip_cap") upside_down(grip[1] + wall + hair) grip_cap();
else assert(false, str("there is no part called ", part));
