// The room that each bought part takes up, with its plugs and wires. For pictures and the fit check.

module pi_room() at_pi() translate([0, 0, standoff + hair]) {
    color("green") cube([each pi_board, 1.6]);
    color("silver") translate([-4, pi_board.y / 2 - 6, -1.5]) cube([4, 12, 4]);  // the card
    color("orange") translate([7, pi_board.y - 6, 1.6]) cube([51, 5, 25]);  // jumper leads
    if (pi == "zero") {
        color("gray") for (x = [41.4, 54]) plug(x);
    } else {
        color("gray") plug(11);
        color("silver") translate([66, 1, 1.6]) cube([21, 54, 16]);
        color("gray") translate([87, 1, 1.6]) cube([plug_room[1], 54, 16]);
    }
}

module plug(x) translate([x - 6, -plug_room[0], -1]) cube([12, plug_room[0], 8]);

module panel_room() at_panel() translate([0, 0, ceiling - panel_glass.z - play - hair]) {
    color("black") slab(panel_glass);
    color("cyan") translate([each panel_lit_shift, panel_glass.z]) slab([each panel_lit, 0.1]);
    color("blue") translate([0, 0, -panel_board.z]) slab(panel_board);
    // Jumper leads, on either short edge: makers differ.
    color("orange") for (side = [-1, 1])
        translate([side * (panel_board.x / 2 - 2), 0, -25]) slab([3, 18, 25 - panel_board.z]);
}

// The origin is the middle of the hole, on the outer face.
module button_room() {
    color("tomato") translate([0, 0, hair]) cylinder(d = button_hole + 2, h = 3);
    color("silver") translate([0, 0, -button_depth]) cylinder(d = button_hole - 0.2, h = button_depth + 1, $fn = 16);
    color("silver") translate([0, 0, -wall - 3 - hair]) cylinder(d = button_nut, h = 3, $fn = 6);
}

module console_room() at_buttons() translate([0, 0, box.z]) button_room();

module sockets_room() color("silver") at_sockets() translate([0, 0, socket_z]) rotate([0, 90]) {
    translate([0, 0, -2]) cylinder(d = socket_hole, h = 6, $fn = 8);
    translate([0, 0, wall + hair]) cylinder(d = socket_body[0], h = socket_body[1], $fn = 8);
}

module buzzer_room()
    color("black") translate([each buzzer_at, ceiling - buzzer[1] - hair]) cylinder(d = buzzer[0], h = buzzer[1], $fn = 16);

module speaker_room() color("dimgray") at_speaker() translate([0, 0, hair]) slab(speaker);

module plug_on_room() translate([0, 0, standoff + hair]) {
    color("green") cube([each zero_board, 1.6]);
    color("silver") translate([-4, 10, 1.6]) cube([4, 12, 1.5]);  // the card
    color("gray") for (x = [41.4, 54]) plug(x);
    color("black") translate([7, 24, 1.6]) cube([51, 5, bonnet_z]);
    translate([0, 0, 1.6 + bonnet_z]) {
        color("navy") cube([each zero_board, 1.6]);
        translate([33, 15, 1.6]) { color("black") slab([34, 22, 1.5]); color("cyan") slab([29, 15, 1.6]); }
        translate([8, 14, 1.6]) { color("silver") slab([10, 10, 3]); color("black") slab([3, 3, 9]); }
        color("white") for (at = [[54, 10], [60, 18]]) translate([each at, 1.6]) cylinder(d = 5, h = 5);
    }
}

// For the picture alone: a quiz buzzer, and a phone.
module handset_shape() {
    color("dimgray") hull() { cylinder(d = 34, h = 16); translate([0, 85]) cylinder(d = 56, h = 16); }
    color("red") translate([0, 85, 16]) scale([1, 1, 0.3]) sphere(d = 44);
    for (n = [0:3]) color(["yellow", "limegreen", "orange", "dodgerblue"][n])
        translate([0, 6 + 13 * n, 16]) slab([22, 8, 3]);
}

module phone_shape() {
    color("dimgray") linear_extrude(8) offset(8) square([54, 128]);
    color("lightblue") linear_extrude(8.2) offset(4) square([54, 128]);
}

module sensor_room() color("blue") translate([each sensor_at, 1]) slab(sensor);

module switch_room() color("black") translate([0, 0, switch_z]) {
    slab([push_switch.x, push_switch.y, 3.5]);
    slab([4, 4, push_switch.z - hair]);
    translate([0, 0, -4]) for (side = [-1, 1]) translate([0, side * push_switch.y / 2]) slab([6, 2, 5]);
}
