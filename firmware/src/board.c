#include "board.h"

#include <avr/io.h>

/*
 * Seats 1-8 each take one bit of a whole port, and seats 9 and 10 two bits of another.
 *
 *            1-8     9    10
 *   NSS      PA0-7   PG0  PG1
 *   BUSY     PC0-7   PH3  PH4
 *   RESET    PL0-7   PH5  PH6
 *   lamp     PF0-7   PB4  PB5
 *
 * The keypad's rows are PK0-3, and its columns PK4-7.
 */
#define ON_WHOLE_PORT 8
#define LAST_TWO(first_bit) (3 << (first_bit))
#define SPI_SPINS 255 /* a byte takes about 25 */

void board_init(void)
{
    PORTA = 0xFF;
    DDRA = 0xFF;
    PORTG = LAST_TWO(PG0);
    DDRG = LAST_TWO(PG0);

    /* BUSY is pulled up, so an unplugged reader is never taken for a ready one. */
    PORTC = 0xFF;
    PORTH = LAST_TWO(PH3);

    DDRL = 0xFF;
    DDRH = LAST_TWO(PH5);
    DDRF = 0xFF;
    PORTK = 0xF0;

    /* SS must be an output, or a low level on it would end master mode. */
    PORTB = _BV(PB0);
    DDRB = _BV(PB0) | _BV(PB1) | _BV(PB2) | LAST_TWO(PB4);
    SPCR = _BV(SPE) | _BV(MSTR) | _BV(SPR0); /* mode 0 at 1 MHz, for long cables */
}

static uint8_t bit_for(uint8_t seat, uint8_t ninth_bit)
{
    return (uint8_t)_BV(seat < ON_WHOLE_PORT ? seat : seat - ON_WHOLE_PORT + ninth_bit);
}

static void drive_low(volatile uint8_t *port, uint8_t bit, bool low)
{
    *port = (uint8_t)(low ? *port & ~bit : *port | bit);
}

void board_select_reader(uint8_t seat, bool selected)
{
    drive_low(seat < ON_WHOLE_PORT ? &PORTA : &PORTG, bit_for(seat, PG0), selected);
}

void board_hold_reader_in_reset(uint8_t seat, bool held)
{
    drive_low(seat < ON_WHOLE_PORT ? &PORTL : &PORTH, bit_for(seat, PH5), held);
}

bool board_reader_busy(uint8_t seat)
{
    return (seat < ON_WHOLE_PORT ? PINC : PINH) & bit_for(seat, PH3);
}

bool board_spi_exchange(uint8_t *byte)
{
    SPDR = *byte;
    for (uint8_t spins = SPI_SPINS; spins; spins--) {
        if (SPSR & _BV(SPIF)) {
            *byte = SPDR;
            return true;
        }
    }
    return false;
}

void board_light_lamps(uint16_t seats)
{
    PORTF = (uint8_t)seats;
    PORTB = (uint8_t)((PORTB & ~LAST_TWO(PB4)) | ((seats >> ON_WHOLE_PORT & 3) << PB4));
}

/* The other rows float, so that two keys in a column cannot short two outputs. */
void board_drive_key_row(uint8_t row)
{
    DDRK = (uint8_t)_BV(row);
}

uint8_t board_key_columns_down(void)
{
    return (uint8_t)~PINK >> KEY_ROWS;
}
