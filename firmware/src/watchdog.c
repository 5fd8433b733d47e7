#include "watchdog.h"

#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/wdt.h>

#include "clock.h"

#define HUNG 0x48554E47UL /* RAM is unlikely to hold this by chance at power-up */

/* These two outlast a reset. */
static uint8_t reset_cause __attribute__((section(".noinit")));
static volatile uint32_t hang_mark __attribute__((section(".noinit")));

/* The bootloader clears MCUSR, so the watchdog leaves a mark of its own before it resets. */
ISR(WDT_vect)
{
    hang_mark = HUNG;
    wdt_enable(WDTO_15MS);
    for (;;)
        ;
}

/* A watchdog that has fired stays armed, and would fire again before main. */
__attribute__((naked, used, section(".init3"))) static void disarm(void)
{
    reset_cause = MCUSR;
    MCUSR = 0;
    wdt_disable();
}

void watchdog_start(void)
{
    if (hang_mark == HUNG)
        reset_cause |= _BV(WDRF);
    hang_mark = 0;
    wdt_enable(WDTO_1S);
    /* If interrupts are off when it hangs, the second time-out resets it with no mark. */
    WDTCSR |= _BV(WDIE);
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
