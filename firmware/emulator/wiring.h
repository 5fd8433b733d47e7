/* The wires of docs/installers/panel.md: the Mega's pins and SPI bus, joined to the modelled parts. */
#pragma once

#include "emulator.h"

void wiring_connect(void);
/* After a reset, every pin floats. */
void wiring_reset(void);
uint16_t wiring_lit_lamps(void);
