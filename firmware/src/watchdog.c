#include "watchdog.h"

#include <avr/io.h>
#include <avr/wdt.h>

#include "clock.h"

static uint8_t reset_cause __attribute__((section(".noinit")));

/* A watchdog that has fired stays armed, and would fire again before main. */
__attribute__((naked, used, section(".init3"))) static void disarm(void)
{
    reset_cause = MCUSR;
    MCUSR = 0;
    wdt_disable();
}

void watchdog_start(void)
{
    wdt_enable(WDTO_1S);
}

void watchdog_feed(void)
{
    static uint16_t fed_at;
    const uint16_t now = clock_ticks();

    /* Keys and deadlines both need the clock, so a stopped one must end in a reset. */
    if (now != fed_at)
        wdt_reset();
    fed_at = now;
}

uint8_t watchdog_reset_cause(void)
{
    return reset_cause;
}
