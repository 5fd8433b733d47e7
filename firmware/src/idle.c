#include "idle.h"

#include <avr/sleep.h>

#include "clock.h"
#include "lamps.h"
#include "link.h"

void idle(void)
{
    link_service();
    lamps_service();
    sleep_mode();
}

void idle_for(uint16_t ticks)
{
    const uint16_t start = clock_ticks();

    while (!clock_passed(start, ticks))
        idle();
}
