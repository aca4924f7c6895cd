# The reference build, for WireViz. render.sh draws it as wiring.svg.
metadata:
  title: Tablepop wiring

connectors:
  Pi:
    type: 40-pin header
    pins: [1, 6, 3, 5, 10, 16, 18, 22, 36, 14, 7, 11, 13, 15, 29, 31, 33, 35, 37, 40, 39, 17, 38, 32, 34, 12, 20]
    pinlabels: [3V3, GND, GPIO2, GPIO3, GPIO15,
                GPIO23, GPIO24, GPIO25, GPIO16, GND,
                GPIO4, GPIO17, GPIO27, GPIO22, GPIO5, GPIO6, GPIO13, GPIO19, GPIO26, GPIO21, GND,
                3V3, GPIO20, GPIO12, GND,
                GPIO18, GND]
    show_pincount: false
    notes: |
      BCM name, then header pin.
      Nothing goes to 5 V.
  Panel:
    type: 128x64 OLED, I2C
    pins: [VCC, GND, SDA, SCL, RES]
    show_pincount: false
    notes: |
      Go by the names on the module.
      RES only if it has that pin.
  Console:
    type: Four push buttons
    pins: [Left, Right, OK, Back, GND]
    show_pincount: false
    notes: GND goes to the other leg of each.
  Seats:
    type: Ten 3.5 mm sockets
    pins: [Seat 1, Seat 2, Seat 3, Seat 4, Seat 5, Seat 6, Seat 7, Seat 8, Seat 9, Seat 10, GND]
    show_pincount: false
    notes: |
      Each lead goes through 1 kohm to a tip.
      GND goes to every sleeve.
      A seat's button joins tip and sleeve.
  Popper:
    type: SW-420 and push switch
    pins: [VCC, Shake, Push, GND]
    show_pincount: false
    notes: |
      VCC and Shake (DO) go to the SW-420.
      GND goes to it and to the switch.
  Buzzer:
    type: Passive piezo
    pins: [Plus, GND]
    show_pincount: false
    notes: Plus goes through 330 ohm.

cables:
  Panel leads: {colors: [RD, BK, BU, YE, WH]}
  Console leads: {colors: [BU, YE, GN, OG, BK]}
  Seat leads: {colors: [BN, PK, OG, YE, GN, BU, VT, GY, WH, TQ, BK]}
  Popper cord: {colors: [RD, YE, GN, BK], length: 1}
  Buzzer leads: {colors: [OG, BK]}

connections:
  - - Pi: [1, 6, 3, 5, 10]
    - Panel leads: [1-5]
    - Panel: [VCC, GND, SDA, SCL, RES]
  - - Pi: [16, 18, 22, 36, 14]
    - Console leads: [1-5]
    - Console: [Left, Right, OK, Back, GND]
  - - Pi: [7, 11, 13, 15, 29, 31, 33, 35, 37, 40, 39]
    - Seat leads: [1-11]
    - Seats: [Seat 1, Seat 2, Seat 3, Seat 4, Seat 5, Seat 6, Seat 7, Seat 8, Seat 9, Seat 10, GND]
  - - Pi: [17, 38, 32, 34]
    - Popper cord: [1-4]
    - Popper: [VCC, Shake, Push, GND]
  - - Pi: [12, 20]
    - Buzzer leads: [1-2]
    - Buzzer: [Plus, GND]
