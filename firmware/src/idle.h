/* Waiting, with the serial link and the lamps kept going. */
#pragma once

#include <stdint.h>

/* Returns by the next tick. */
void idle(void);
void idle_for(uint16_t ticks);
