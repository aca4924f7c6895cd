// The printed parts, each as it stands in use.

module outline(inset = 0)
    offset(corner - inset) translate([corner, corner]) square([box.x, box.y] - 2 * [corner, corner]);

module label(words, size)
    text(words, size, "DejaVu Sans:style=Bold", halign = "center", valign = "center", $fn = 6);

module arrow() circle(d = 7, $fn = 3);

module case_labels() {
    at_buttons() translate([0, 15]) {
        if ($n == 0) label("BACK", 4);
        if ($n == 1) rotate(180) arrow();
        if ($n == 2) arrow();
        if ($n == 3) label("OK", 4);
    }
    at_sockets() translate([9, 0]) rotate($n < 5 ? 0 : 180) label(str($n + 1), 6);
}

module case_top() difference() {
    outline();
    translate([box.x / 2, panel_y]) square(panel_lit + [3, 3], center = true);
    at_buttons() circle(d = button_hole + play);
    translate(buzzer_at) circle(d = 4, $fn = 12);
    // The heads of the popper's screws are its feet, and rest in these.
    translate(popper_at) at_popper_screws() circle(d = m3_head[0] + 2, $fn = 16);
}

module case_walls() difference() {
    linear_extrude(ceiling + hair) difference() {
        union() {
            difference() { outline(); outline(wall); }
            at_corners() circle(d = post + 2);
        }
        at_corners() circle(d = m3, $fn = 12);
    }
    at_sockets() translate([-1, 0, socket_z]) rotate([0, 90])
        cylinder(d = socket_hole + play, h = wall + 2, $fn = 16);
    translate([cable_x, box.y, -1]) slab([cable_gap[0], 4 * wall, cable_gap[1] + 1]);
}

module case() difference() {
    union() {
        case_walls();
        translate([0, 0, ceiling]) linear_extrude(wall) case_top();
        translate([0, 0, ceiling - panel_glass.z - play])
            at_panel_holes() ring(4.6, m2, panel_glass.z + play + hair, $fn = 12);
        translate([each buzzer_at, ceiling - 4]) ring(buzzer[0] + 3, buzzer[0] + play, 4 + hair);
    }
    if (labels) translate([0, 0, box.z - 0.6]) linear_extrude(1) case_labels();
}

module base() {
    translate([0, 0, -wall]) linear_extrude(wall) difference() {
        outline();
        at_corners() circle(d = m3_free, $fn = 12);
        // Slots for a cable tie round the leads, then vents under the Pi.
        for (side = [-1, 1]) translate([cable_x + side * 5, box.y - 12]) square([2, 5], center = true);
        at_pi() for (x = [12:7:54]) translate([x, 7]) square([3, pi_board.y - 14]);
        // The speaker plays down through these, and the table sends the sound back up.
        at_speaker() for (x = [-5:5]) translate([x * 7, 0]) square([3, speaker.y - 12], center = true);
    }
    at_speaker() translate([0, 0, -hair]) linear_extrude(5) difference() {
        offset(2) square([speaker.x, speaker.y], center = true);
        offset(play) square([speaker.x, speaker.y], center = true);
        square([2 * speaker.x, 10], center = true);  // for its lead, at either end
    }
    at_pi() for (hole = pi_holes)
        translate([each hole, -hair]) ring(5.5, m2_5, standoff + hair, $fn = 16);
}

// For the plug-on build. It is open at the card's end, and along the sockets.
module tray() {
    difference() {
        translate([0, 0, -wall]) linear_extrude(wall + standoff + bonnet_z)
            offset(wall + 1) square(zero_board);
        linear_extrude(50) {
            offset(1) square(zero_board);
            translate([5, -10]) square([56, 11]);
            translate([-10, 8]) square([11, 17]);
        }
    }
    at_zero_holes() translate([0, 0, -hair]) ring(5.5, m2_5, standoff + hair, $fn = 16);
}

module popper_shell() difference() {
    union() {
        ring(popper[0], popper[0] - 2 * wall, popper[1], $fn = 48);
        translate([0, 0, popper[1] - wall]) ring(popper[0], dome + 2 * play, wall, $fn = 48);
        at_popper_screws() ring(post, m3, popper[1] - 1, $fn = 16);
    }
    translate([0, popper[0] / 2, -1]) slab([popper_cord, 4 * wall, popper_cord + 1]);
}

module popper_base() {
    translate([0, 0, -wall]) linear_extrude(wall) difference() {
        circle(d = popper[0], $fn = 48);
        at_popper_screws() circle(d = m3_free, $fn = 12);
    }
    // The switch sits between two cheeks. Its legs hang down the pillar's other two sides.
    translate([0, 0, -hair]) difference() {
        slab([push_switch.x + 4, push_switch.y - 3, switch_z + 2.5]);
        translate([0, 0, switch_z]) slab(push_switch + [play, play, 0]);
    }
}

// Solid, so that it prints flat side down without supports. The flange keeps it in the shell.
module popper_dome() rotate_extrude($fn = 48) {
    rise = flange[1] + wall + 2;
    square([flange[0] / 2, flange[1]]);
    square([dome / 2, rise]);
    translate([0, rise]) intersection() { scale([1, 0.8]) circle(d = dome); square(dome); }
}

module grip() rotate_extrude() difference() {
    hull() {
        translate([grip_cord / 2, 0]) square([grip[0] / 2 - 6, 1]);
        translate([grip_cord / 2, 6]) square([(grip[0] - grip_cord) / 2, grip[1] - 6]);
    }
    translate([0, 6]) square([grip[0] / 2 - 2, grip[1]]);
}

module grip_cap() translate([0, 0, grip[1] + hair]) {
    ring(grip[0], button_hole + play, wall);
    translate([0, 0, -cap_depth]) ring(grip[0] - 4 - play, button_nut + 1, cap_depth + hair);
}
