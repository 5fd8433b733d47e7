/* Time, in ticks of 250 us. The count wraps after 16 s, which bounds every interval. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define TICK_US 250
#define TICKS_MS(ms) ((uint16_t)((ms) * (1000 / TICK_US)))
#define TICKS_US(us) ((uint16_t)(((us) + TICK_US - 1) / TICK_US))

/* `each_millisecond` is called from the clock's interrupt. */
void clock_init(void (*each_millisecond)(void));
uint16_t clock_ticks(void);
/* Whether at least this many whole ticks have gone by. */
bool clock_passed(uint16_t since, uint16_t ticks);
