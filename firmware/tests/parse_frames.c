/*
 * The firmware's parser and link on a PC, built with sanitizers. Standard input is what the host
 * sends. Each frame that the parser accepts is encoded again onto standard output, and the link
 * takes the same bytes with keys and a full scan always waiting.
 */
#include <assert.h>
#include <stdio.h>

#include "../src/clock.h"
#include "../src/frame.h"
#include "../src/keypad.h"
#include "../src/lamps.h"
#include "../src/link.h"
#include "../src/uart.h"
#include "../src/watchdog.h"

static uint16_t ticks;
static int unread = EOF;

bool uart_read(uint8_t *byte)
{
    const bool any = unread != EOF;

    *byte = (uint8_t)unread;
    unread = EOF;
    return any;
}

/* Whatever it was sent, the link must answer only in sound frames. */
bool uart_write(const uint8_t *bytes, uint8_t count)
{
    struct frame_parser parser = {0};
    struct frame frame;

    for (uint8_t i = 0; i < count; i++)
        assert(frame_parse(&parser, bytes[i], &frame) == (i == count - 1));
    return true;
}

uint16_t clock_ticks(void) { return ticks; }
bool clock_passed(uint16_t since, uint16_t wait) { return (uint16_t)(ticks - since) > wait; }
uint8_t watchdog_reset_cause(void) { return 0; }
bool keypad_peek(uint8_t *event) { *event = 5; return true; }
bool keypad_overflowed(void) { return false; }
void keypad_drop(void) {}
void keypad_clear(void) {}
void lamps_set(uint16_t steady, uint16_t blinking) {}

int main(void)
{
    static const struct scan full = {.count = MOST_TAGS};
    struct frame_parser parser = {0};
    struct frame frame;
    uint8_t wire[FRAME_MOST_WIRE];

    while ((unread = getchar()) != EOF) {
        if (frame_parse(&parser, (uint8_t)unread, &frame))
            fwrite(wire, 1, frame_encode(&frame, wire), stdout);
        if (link_session() && !link_sending_scan())
            link_send_scan(&full);
        ticks++;
        link_service();
    }
    return 0;
}
