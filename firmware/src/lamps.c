#include "lamps.h"

#include "board.h"
#include "clock.h"

#define STEP_MS 250

static uint16_t steady, blinking;
static uint16_t under_test = 1; /* after a reset each lamp lights once, in seat order */
static bool blink_on;

static void show(void)
{
    board_light_lamps(under_test | steady | (blink_on ? blinking : 0));
}

void lamps_set(uint16_t steady_seats, uint16_t blinking_seats)
{
    steady = steady_seats;
    blinking = blinking_seats;
    under_test = 0;
    show();
}

void lamps_service(void)
{
    static uint16_t stepped_at;
    static bool begun;

    if (begun && !clock_passed(stepped_at, TICKS_MS(STEP_MS)))
        return;
    if (begun)
        under_test <<= 1;
    begun = true;
    stepped_at = clock_ticks();
    blink_on = !blink_on;
    show();
}
