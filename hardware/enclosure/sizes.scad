// Every size, in millimetres. Nothing has been printed yet, and the bought parts are typical
// ones: measure yours, above all the panel, and run render.sh to see that they still fit.

pi = "zero";  // "zero" for a Zero 2 W; "full" for a Pi 3, 4 or 5
seats = true;  // false for the box with its popper, which has no sockets
labels = true;

box = [150, 160, 66];  // outside: left to right, front to back, height above the base
wall = 2.4;
corner = 8;
play = 0.3;  // between parts that must slide

// Pilot holes: the screws cut their own threads.
m2 = 1.7;
m2_5 = 2.2;
m3 = 2.6;
m3_free = 3.4;
m3_head = [6, 2.4];  // diameter, height
post = 7;

// A 2.42-inch module.
panel_board = [72, 43, 1.6];
panel_holes = [68, 39];
panel_glass = [62, 40, 4];  // with its metal frame
panel_lit = [55, 27.5];
panel_lit_shift = [0, 2];  // from the middle of the board
panel_y = 54;

button_hole = 16;
button_nut = 22;  // across its corners
button_depth = 30;  // behind the face, with its wires
button_pitch = 28;
button_y = 18;

socket_hole = 6;
socket_body = [10, 22];  // diameter, and depth with its wires
socket_pitch = 21;
socket_z = 50;

buzzer = [14, 8];  // diameter, height
speaker = [84, 43, 32];  // a small USB speaker, lying on its face
speaker_y = 36;
cable_gap = [24, 12];  // in the back wall: width, height
cable_x = 46;  // clear of the Pi's plugs
plug_room = [35, 45];  // for a power plug, and for a USB-A plug

popper = [70, 24];  // diameter, height above its base
dome = 48;
flange = [54, 2];  // diameter, thickness
push_switch = [12, 12, 7.3];  // to the top of its stem
sensor = [40, 15, 9];  // an SW-420 module, with its pins
popper_cord = 4.5;

grip = [30, 80];  // diameter, length
grip_cord = 4;
cap_depth = 8;

// The plug-on build: a Zero, and a board of the same outline on its header.
zero_board = [65, 30];
bonnet_z = 11;  // the gap between the two boards

// Worked out from the above.
$fn = 32;
hair = 0.05;  // keeps faces that touch from counting as a clash
ceiling = box.z - wall;
standoff = 4;
pi_board = pi == "zero" ? zero_board : [85, 56];
pi_holes = [for (x = [3.5, 61.5], y = [3.5, pi_board.y - 3.5]) [x, y]];
buzzer_at = [box.x - 32, panel_y + 32];
popper_at = [box.x / 2, box.y - popper[0] / 2 - 3];
sensor_at = [0, push_switch.y / 2 + 4 + sensor.y / 2];
dome_z = popper[1] - wall - flange[1] - play;  // its underside, at rest on the switch
switch_z = dome_z - push_switch.z;

assert(pi == "zero" || pi == "full", "pi must be \"zero\" or \"full\"");
assert(flange[0] / 2 + play <= popper[0] / 2 - post - 0.5, "the dome cannot pass the popper's posts");

// Where things go. Heights are from the top of the base.
module at_corners() for (x = [6, box.x - 6], y = [6, box.y - 6]) translate([x, y]) children();
module at_panel() translate([box.x / 2, panel_y] - panel_lit_shift) children();
module at_panel_holes()
    at_panel() for (x = [-1, 1], y = [-1, 1])
        translate([x * panel_holes.x, y * panel_holes.y] / 2) children();
module at_buttons()
    for ($n = [0:3]) translate([box.x / 2 + ($n - 1.5) * button_pitch, button_y]) children();
// Seats run clockwise from the front left. The x axis points into the box.
module at_sockets()
    if (seats) for ($n = [0:9]) translate([box.x, box.y] / 2) rotate($n < 5 ? 0 : 180)
        translate([-box.x / 2, ($n % 5 - 2) * socket_pitch]) children();
module at_speaker() translate([box.x / 2, speaker_y]) children();
module at_zero_holes() for (x = [3.5, 61.5], y = [3.5, 26.5]) translate([x, y]) children();
// The Pi's power socket faces the back, so its plug and lead stay inside the box.
module at_pi() translate([box.x - 14, box.y - wall - plug_room[0] - 2]) rotate(180) children();
module at_popper_screws()
    for (turn = [30, 150, 270]) rotate(turn) translate([popper[0] / 2 - post / 2 - 0.5, 0]) children();

module slab(size) translate([-size.x / 2, -size.y / 2]) cube(size);
module ring(outer, inner, height)
    linear_extrude(height) difference() { circle(d = outer); circle(d = inner); }
