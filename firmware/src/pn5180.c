#include "pn5180.h"

#include <string.h>
#include <util/delay.h>

#include "board.h"
#include "clock.h"
#include "idle.h"

/* The data sheet asks for 72 ns, but one driver takes 2 ms. Raise it if reads are unreliable. */
#define NSS_PAUSE_US 2
#define BUSY_MS 10
#define BUSY_SPINS 40 /* BUSY usually turns in microseconds, too soon to be worth a sleep */
#define RESET_MS 1
#define BOOT_MS 10
#define FIELD_MS 10
#define SEND_MS 10
#define AIR_BYTE_TICKS 1
#define MOST_REQUEST 11

enum command {
    WRITE_REGISTER = 0x00, OR_REGISTER = 0x01, AND_REGISTER = 0x02, READ_REGISTER = 0x04,
    READ_EEPROM = 0x07, SEND_DATA = 0x09, READ_DATA = 0x0A, LOAD_RF_CONFIG = 0x11,
    RF_ON = 0x16, RF_OFF = 0x17,
};

enum register_address {
    SYSTEM_CONFIG = 0x00, IRQ_STATUS = 0x02, IRQ_CLEAR = 0x03, CRC_RX_CONFIG = 0x12,
    RX_STATUS = 0x13, TX_CONFIG = 0x18, CRC_TX_CONFIG = 0x19, RF_STATUS = 0x1D,
};

#define FIRMWARE_VERSION_ADDRESS 0x12
#define ISO15693_TX 0x0D
#define ISO15693_RX 0x8D
#define IRQ_IDLE (1UL << 2)
#define IRQ_RF_OFF (1UL << 8)
#define IRQ_RF_ON (1UL << 9)
#define IRQ_TROUBLE (3UL << 16) /* overheated, general error */
#define IRQ_ALL 0x000FFFFFUL
#define RX_LENGTH 0x1FFUL
#define RX_ERRORS (7UL << 16)
#define COMMAND_BITS 7UL
#define TRANSCEIVE 3
#define STATE_SHIFT 24
#define STATE_WAIT_TRANSMIT 1
#define EOF_ONLY 0xFFFFFB3FUL

static uint8_t seat;
static bool failed, sends_eof_only;
static uint32_t tx_config;

static void await_busy(bool level)
{
    if (failed || board_reader_busy(seat) == level)
        return;

    const uint16_t start = clock_ticks();

    for (uint16_t spins = 0; board_reader_busy(seat) != level; spins++) {
        if (clock_passed(start, TICKS_MS(BUSY_MS))) {
            failed = true;
            return;
        }
        if (spins >= BUSY_SPINS)
            idle();
    }
}

/* One SPI frame. What was sent is replaced by what came back. */
static void exchange(uint8_t *bytes, uint8_t count)
{
    await_busy(false);
    if (failed)
        return;
    board_select_reader(seat, true);
    _delay_us(NSS_PAUSE_US);
    while (count-- && !failed)
        failed = !board_spi_exchange(bytes++);
    await_busy(true);
    board_select_reader(seat, false);
    _delay_us(NSS_PAUSE_US);
    await_busy(false);
}

#define COMMAND(...) exchange((uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

static void receive(void *reply, uint8_t count)
{
    exchange(memset(reply, 0xFF, count), count);
    if (failed)
        memset(reply, 0, count);
}

static void change(uint8_t how, uint8_t address, uint32_t value)
{
    COMMAND(how, address, (uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
            (uint8_t)(value >> 24));
}

static uint32_t read_register(uint8_t address)
{
    uint32_t value; /* the AVR stores the low byte first too */

    COMMAND(READ_REGISTER, address);
    receive(&value, sizeof value);
    return value;
}

static void clear_flags(void)
{
    change(WRITE_REGISTER, IRQ_CLEAR, IRQ_ALL);
}

bool pn5180_await(uint32_t flags, uint16_t ticks)
{
    const uint16_t start = clock_ticks();

    for (;;) {
        /* Read after the deadline too: serving the link may have used up the wait. */
        const bool late = clock_passed(start, ticks);
        const uint32_t raised = read_register(IRQ_STATUS);

        if (raised & IRQ_TROUBLE)
            failed = true;
        if (failed || late || (raised & flags))
            return !failed && (raised & flags);
        idle();
    }
}

static void require(uint32_t flag, uint16_t ticks)
{
    if (!pn5180_await(flag, ticks))
        failed = true;
}

void pn5180_choose(uint8_t chosen)
{
    seat = chosen;
    failed = false;
}

bool pn5180_failed(void)
{
    return failed;
}

void pn5180_stop(void)
{
    board_hold_reader_in_reset(seat, true);
}

void pn5180_start(void)
{
    uint16_t version;

    pn5180_stop();
    idle_for(TICKS_MS(RESET_MS));
    board_hold_reader_in_reset(seat, false);
    idle_for(TICKS_MS(BOOT_MS));
    require(IRQ_IDLE, TICKS_MS(BOOT_MS));
    COMMAND(READ_EEPROM, FIRMWARE_VERSION_ADDRESS, sizeof version);
    receive(&version, sizeof version);
    if (version == 0 || version == 0xFFFF)
        failed = true;
}

void pn5180_field_on(void)
{
    clear_flags();
    COMMAND(LOAD_RF_CONFIG, ISO15693_TX, ISO15693_RX);
    change(OR_REGISTER, CRC_RX_CONFIG, 1);
    change(OR_REGISTER, CRC_TX_CONFIG, 1);
    tx_config = read_register(TX_CONFIG);
    sends_eof_only = false;
    COMMAND(RF_ON, 0);
    require(IRQ_RF_ON, TICKS_MS(FIELD_MS));
}

void pn5180_field_off(void)
{
    change(AND_REGISTER, SYSTEM_CONFIG, ~COMMAND_BITS);
    clear_flags();
    COMMAND(RF_OFF, 0);
    require(IRQ_RF_OFF, TICKS_MS(FIELD_MS));
}

static void transmit(uint8_t *frame, uint8_t length, bool eof_only)
{
    if (eof_only != sends_eof_only)
        change(WRITE_REGISTER, TX_CONFIG, eof_only ? tx_config & EOF_ONLY : tx_config);
    sends_eof_only = eof_only;
    /* Idle first, so that a reception still running cannot raise a flag after they are cleared. */
    change(AND_REGISTER, SYSTEM_CONFIG, ~COMMAND_BITS);
    clear_flags();
    change(OR_REGISTER, SYSTEM_CONFIG, TRANSCEIVE);
    if ((read_register(RF_STATUS) >> STATE_SHIFT & 7) != STATE_WAIT_TRANSMIT)
        failed = true;
    exchange(frame, length);
    if (!eof_only)
        idle_for(length * AIR_BYTE_TICKS);
    require(IRQ_TX_DONE, TICKS_MS(SEND_MS));
}

void pn5180_send(const uint8_t *request, uint8_t length)
{
    uint8_t frame[2 + MOST_REQUEST] = {SEND_DATA, 0};

    memcpy(frame + 2, request, length);
    transmit(frame, (uint8_t)(2 + length), false);
}

void pn5180_send_eof(void)
{
    transmit((uint8_t[]){SEND_DATA, 0}, 2, true);
}

enum reception pn5180_read_reply(uint8_t *reply, uint8_t length)
{
    const uint32_t status = read_register(RX_STATUS);

    if ((status & (RX_ERRORS | RX_LENGTH)) != length)
        return status & RX_LENGTH ? RECEIVED_GARBLE : RECEIVED_NOTHING;
    COMMAND(READ_DATA, 0);
    receive(reply, length);
    return failed ? RECEIVED_GARBLE : RECEIVED_WHOLE;
}
