#include "clock.h"

#include <avr/interrupt.h>
#include <util/atomic.h>

#define PRESCALE 8

static volatile uint16_t ticks_counted;
static void (*millisecond_task)(void);

ISR(TIMER1_COMPA_vect)
{
    if (++ticks_counted % TICKS_MS(1) == 0)
        millisecond_task();
}

void clock_init(void (*each_millisecond)(void))
{
    millisecond_task = each_millisecond;
    TCCR1B = _BV(WGM12) | _BV(CS11);
    OCR1A = F_CPU / 1000000 * TICK_US / PRESCALE - 1;
    TIMSK1 = _BV(OCIE1A);
}

uint16_t clock_ticks(void)
{
    uint16_t now;

    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        now = ticks_counted;
    }
    return now;
}

bool clock_passed(uint16_t since, uint16_t ticks)
{
    return (uint16_t)(clock_ticks() - since) > ticks;
}
