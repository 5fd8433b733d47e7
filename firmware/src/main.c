/* The panel reports keys and tags and lights lamps. The host decides what they mean. */
#include <avr/interrupt.h>

#include "board.h"
#include "clock.h"
#include "idle.h"
#include "keypad.h"
#include "link.h"
#include "sweep.h"
#include "uart.h"
#include "watchdog.h"

int main(void)
{
    board_init();
    watchdog_start();
    /* The keypad is read in an interrupt, so that nothing a reader does can hold it up. */
    clock_init(keypad_scan_row);
    uart_init();
    sei();
    for (;;) {
        watchdog_feed();
        if (link_session() && !link_sending_scan())
            sweep_next_reader();
        idle();
    }
}
