#include "uart.h"

#include <avr/interrupt.h>

#define BAUD_RATE 500000 /* exact at 16 MHz, which 115200 is not, and standard on Linux */

/* The indices wrap by themselves. */
struct ring {
    uint8_t bytes[256];
    uint8_t head, tail;
};

static volatile struct ring incoming, outgoing;

static uint8_t room(const volatile struct ring *ring)
{
    return (uint8_t)(ring->tail - ring->head - 1);
}

ISR(USART0_RX_vect)
{
    const uint8_t byte = UDR0;

    /* A lost byte spoils one frame, which the host sends again. */
    if (room(&incoming))
        incoming.bytes[incoming.head++] = byte;
}

ISR(USART0_UDRE_vect)
{
    if (outgoing.tail == outgoing.head)
        UCSR0B &= (uint8_t)~_BV(UDRIE0);
    else
        UDR0 = outgoing.bytes[outgoing.tail++];
}

void uart_init(void)
{
    UCSR0A = 0; /* the bootloader leaves double speed on */
    UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
    UBRR0 = F_CPU / 16 / BAUD_RATE - 1;
    UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
}

bool uart_read(uint8_t *byte)
{
    if (incoming.tail == incoming.head)
        return false;
    *byte = incoming.bytes[incoming.tail];
    incoming.tail++;
    return true;
}

bool uart_write(const uint8_t *bytes, uint8_t count)
{
    if (count > room(&outgoing))
        return false;
    while (count--) {
        /* The byte goes in before the index moves, as the interrupt may come between. */
        outgoing.bytes[outgoing.head] = *bytes++;
        outgoing.head++;
    }
    UCSR0B |= _BV(UDRIE0);
    return true;
}
