#include "wiring.h"

#include <sim_cycle_timers.h>

#include "finger.h"
#include "reader.h"

/* A port is named by the address of its PIN register, which DDR and PORT follow. */
enum { A = 0x20, B = 0x23, C = 0x26, F = 0x2F, G = 0x32, H = 0x100, K = 0x106, L = 0x109 };
enum { DDR = 1, PORT = 2, SPCR = 0x4C, SPSR = 0x4D, SPDR = 0x4E };
#define SPIF 0x80

struct pin {
    avr_io_addr_t port;
    unsigned bit;
};

#define SEATS_ON(whole, rest, ninth)                                                        \
    {{whole, 0}, {whole, 1}, {whole, 2}, {whole, 3}, {whole, 4}, {whole, 5}, {whole, 6},    \
     {whole, 7}, {rest, ninth}, {rest, ninth + 1}}

static const struct pin nss[] = SEATS_ON(A, G, 0), busy[] = SEATS_ON(C, H, 3);
static const struct pin reset[] = SEATS_ON(L, H, 5), lamps[] = SEATS_ON(F, B, 4);
static struct reader *selected;
static uint8_t spi_in;

static bool driven(struct pin pin, bool level)
{
    return (avr->data[pin.port + DDR] >> pin.bit & 1) &&
           (avr->data[pin.port + PORT] >> pin.bit & 1) == level;
}

/* A floating NSS is pulled up and a floating RESET down, as in the wiring diagram. */
static void update_readers(void)
{
    selected = NULL;
    for (unsigned seat = 0; seat < READER_COUNT; seat++) {
        const bool low = driven(nss[seat], false);

        if (low && selected)
            violation("two NSS lines are low");
        if (low)
            selected = &readers[seat];
        reader_set_pins(&readers[seat], !low, driven(reset[seat], true));
    }
}

static void write_port(avr_t *mcu, avr_io_addr_t address, uint8_t value, void *unused)
{
    mcu->data[address] = value;
    update_readers();
}

static uint8_t read_busy(avr_t *mcu, avr_io_addr_t address, void *unused)
{
    unsigned levels = 0;

    for (unsigned seat = 0; seat < READER_COUNT; seat++) {
        if (busy[seat].port == address && reader_busy(&readers[seat]))
            levels |= 1u << busy[seat].bit;
    }
    return (uint8_t)levels;
}

/* With no diodes, a low level spreads through every closed contact, as on the real pad. */
static uint8_t read_keypad(avr_t *mcu, avr_io_addr_t address, void *unused)
{
    const uint16_t contacts = finger_contacts();
    unsigned low = mcu->data[K + DDR] & ~mcu->data[K + PORT];

    for (unsigned pass = 0; contacts && pass < 4; pass++) {
        for (unsigned key = 0; key < 16; key++) {
            const unsigned joined = 1u << key / 4 | 0x10u << key % 4;

            if ((contacts >> key & 1) && (low & joined))
                low |= joined;
        }
    }
    return (uint8_t)(mcu->data[K + PORT] & ~low);
}

static avr_cycle_count_t spi_done(avr_t *mcu, avr_cycle_count_t when, void *unused)
{
    mcu->data[SPSR] |= SPIF;
    return 0;
}

/* simavr's own SPI takes 100 us a byte whatever the clock, so this stands in for it. */
static void write_spi(avr_t *mcu, avr_io_addr_t address, uint8_t value, void *unused)
{
    static const unsigned dividers[] = {4, 16, 64, 128};
    const unsigned divider = dividers[mcu->data[SPCR] & 3] >> (mcu->data[SPSR] & 1);

    if ((mcu->data[SPCR] & 0x7C) != 0x50 || (mcu->data[B + DDR] & 0x0F) != 0x07)
        violation("SPI is not a mode 0, MSB first master with SS, SCK and MOSI as outputs");
    if (divider < 16)
        violation("SPI is faster than the 1 MHz that long cables allow");
    spi_in = selected ? reader_exchange(selected, value) : 0xFF;
    avr_cycle_timer_register(mcu, 8 * divider, spi_done, NULL);
}

static uint8_t read_spi(avr_t *mcu, avr_io_addr_t address, void *unused)
{
    mcu->data[SPSR] &= (uint8_t)~SPIF;
    return spi_in;
}

/* These replace simavr's handlers. Its ports read a held key as released after a pull-up write. */
static void on_write(unsigned address, avr_io_write_t handler)
{
    avr->io[AVR_DATA_TO_IO(address)].w.c = handler;
}

static void on_read(unsigned address, avr_io_read_t handler)
{
    avr->io[AVR_DATA_TO_IO(address)].r.c = handler;
}

void wiring_connect(void)
{
    static const unsigned to_readers[] = {A, G, H, L};

    for (unsigned i = 0; i < sizeof to_readers / sizeof *to_readers; i++) {
        on_write(to_readers[i] + DDR, write_port);
        on_write(to_readers[i] + PORT, write_port);
    }
    on_write(K + DDR, NULL);
    on_read(C, read_busy);
    on_read(H, read_busy);
    on_read(K, read_keypad);
    on_write(SPDR, write_spi);
    on_read(SPDR, read_spi);
}

void wiring_reset(void)
{
    static const unsigned ports[] = {A, B, C, F, G, H, K, L};

    /* simavr leaves the registers above 0xFF as they were. */
    for (unsigned i = 0; i < sizeof ports / sizeof *ports; i++)
        avr->data[ports[i] + DDR] = avr->data[ports[i] + PORT] = 0;
    update_readers();
}

uint16_t wiring_lit_lamps(void)
{
    unsigned lit = 0;

    for (unsigned seat = 0; seat < READER_COUNT; seat++)
        lit |= (unsigned)driven(lamps[seat], true) << seat;
    return (uint16_t)lit;
}
