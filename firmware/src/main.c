/* The panel reports keys and tags and lights lamps. The host decides what they mean. */
#include <avr/interrupt.h>

#include "board.h"
#include "clock.h"
#include "idle.h"
#include "link.h"
#include "sweep.h"
#include "uart.h"

int main(void)
{
    board_init();
    clock_init();
    uart_init();
    sei();
    for (;;) {
        board_feed_watchdog();
        if (link_session() && !link_sending_scan())
            sweep_next_reader();
        idle();
    }
}
