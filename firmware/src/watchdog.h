/* The watchdog, which restarts the board if it hangs for a second. */
#pragma once

#include <stdint.h>

void watchdog_start(void);
void watchdog_feed(void);
/* Why the board last restarted, in the bits of the AVR's MCUSR. */
uint8_t watchdog_reset_cause(void);
