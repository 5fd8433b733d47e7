#include "reader.h"

#include <string.h>

#include "radio.h"

#define BOOT_US 2500
#define COMMAND_US 10

enum { SYSTEM_CONFIG = 0x00, IRQ_STATUS = 0x02, IRQ_CLEAR = 0x03, CRC_RX_CONFIG = 0x12,
       RX_STATUS = 0x13, TX_CONFIG = 0x18, CRC_TX_CONFIG = 0x19, RF_STATUS = 0x1D };
enum { RX_DONE = 1 << 0, TX_DONE = 1 << 1, IDLE = 1 << 2, RF_OFF = 1 << 8, RF_ON = 1 << 9,
       SOF_SEEN = 1 << 14, OVERHEATED = 1 << 16 };
enum { STATE_IDLE, WAIT_TRANSMIT, TRANSMITTING, WAIT_DATA = 4, RECEIVING };
#define TX_DATA_ENABLE (1u << 10)
#define TX_START_SYMBOL (3u << 6)

struct reader readers[READER_COUNT];

/* Nothing is scheduled: the air is brought up to date whenever the chip is asked. */
static void catch_up(struct chip *chip)
{
    uint32_t *flags = &chip->registers[IRQ_STATUS];

    if (chip->state == TRANSMITTING && now_us() >= chip->sent_at) {
        chip->state = WAIT_DATA;
        *flags |= TX_DONE;
    }
    if (chip->state == WAIT_DATA && chip->reply_begins_at && now_us() >= chip->reply_begins_at) {
        chip->state = RECEIVING;
        chip->registers[RX_STATUS] = 0;
        *flags |= SOF_SEEN;
    }
    if (chip->state == RECEIVING && chip->reply_ends_at && now_us() >= chip->reply_ends_at) {
        chip->state = WAIT_TRANSMIT;
        chip->registers[RX_STATUS] = chip->rx_status;
        *flags |= RX_DONE;
    }
    chip->registers[RF_STATUS] = chip->state << 24;
}

static uint32_t *register_at(struct chip *chip, uint8_t address)
{
    static const uint8_t known[] = {SYSTEM_CONFIG, IRQ_STATUS, IRQ_CLEAR, CRC_RX_CONFIG,
                                    RX_STATUS, TX_CONFIG, CRC_TX_CONFIG, RF_STATUS};

    if (!memchr(known, address, sizeof known))
        violation("register %02X is not modelled", address);
    return &chip->registers[address];
}

static void change_register(struct chip *chip)
{
    const uint8_t *command = chip->command;
    uint32_t *target = register_at(chip, command[1]), value = 0;

    for (unsigned i = 0; i < 4; i++)
        value |= (uint32_t)command[2 + i] << 8 * i;
    *target = command[0] == 0x00 ? value : command[0] == 0x01 ? *target | value : *target & value;
    if (command[1] == IRQ_CLEAR)
        chip->registers[IRQ_STATUS] &= ~value;
    if (command[1] == SYSTEM_CONFIG && (*target & 7) == 0)
        chip->state = STATE_IDLE;
    if (command[1] == SYSTEM_CONFIG && (*target & 7) == 3 && chip->state == STATE_IDLE)
        chip->state = WAIT_TRANSMIT;
}

static void answer_with(struct chip *chip, const void *bytes, unsigned length)
{
    memcpy(chip->answer, bytes, length);
    chip->answer_length = length;
    chip->answering = true;
}

static void send_data(struct reader *reader)
{
    struct chip *chip = &reader->chip;
    const uint32_t config = chip->registers[TX_CONFIG];
    const bool eof_only = !(config & TX_DATA_ENABLE);

    if (chip->state != WAIT_TRANSMIT)
        violation("send data in state %u", chip->state);
    if (eof_only != !(config & TX_START_SYMBOL) || eof_only != (chip->command_length == 2))
        violation("TX_CONFIG %08X does not suit what is sent", config);
    if (!(chip->registers[CRC_RX_CONFIG] & chip->registers[CRC_TX_CONFIG] & 1))
        violation("send data with a CRC turned off");
    radio_transmit(reader, chip->command + 2, chip->command_length - 2, eof_only);
    chip->state = TRANSMITTING;
}

static void field_on(struct reader *reader)
{
    struct chip *chip = &reader->chip;

    for (unsigned other = 0; other < READER_COUNT; other++) {
        if (readers[other].chip.field)
            violation("a second field while seat %u's is on", other + 1);
    }
    radio_field_on(reader);
    chip->field = true;
    chip->field_since = now_us();
    chip->quiet_since = 0;
    chip->registers[IRQ_STATUS] |= RF_ON | (reader->fault == FAULT_OVERHEATED ? OVERHEATED : 0);
    chip->tags_asleep = reader->fault == FAULT_MISSED;
    if (chip->tags_asleep)
        reader->fault = FAULT_NONE;
    reader->revisit_us = now_us() - reader->visited_at;
    reader->visited_at = now_us();
}

static void field_off(struct reader *reader)
{
    reader->chip.field = false;
    reader->powered_at = now_us();
    reader->chip.registers[IRQ_STATUS] |= RF_OFF;
    reader->scan_us = now_us() - reader->chip.field_since;
    reader->scans++;
}

static void run_command(struct reader *reader)
{
    struct chip *chip = &reader->chip;
    const uint8_t *command = chip->command;
    const unsigned length = chip->command_length;

    catch_up(chip);
    if (command[0] <= 0x02 && length == 6) {
        change_register(chip);
    } else if (command[0] == 0x04 && length == 2) {
        const uint32_t value = *register_at(chip, command[1]);

        answer_with(chip, (uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8),
                                      (uint8_t)(value >> 16), (uint8_t)(value >> 24)}, 4);
    } else if (length == 3 && memcmp(command, "\x07\x12\x02", 3) == 0) {
        answer_with(chip, reader->fault == FAULT_NO_VERSION ? "\xFF\xFF" : "\x01\x04", 2);
    } else if (command[0] == 0x09 && length >= 2 && command[1] == 0) {
        send_data(reader);
    } else if (command[0] == 0x0A && length == 2) {
        answer_with(chip, chip->received, sizeof chip->received);
    } else if (length == 3 && memcmp(command, "\x11\x0D\x8D", 3) == 0) {
        chip->registers[TX_CONFIG] = TX_DATA_ENABLE | TX_START_SYMBOL;
    } else if (command[0] == 0x16 && length == 2) {
        field_on(reader);
    } else if (command[0] == 0x17 && length == 2) {
        field_off(reader);
    } else {
        violation("command %02X with %u bytes", command[0], length);
    }
}

static void end_frame(struct reader *reader)
{
    struct chip *chip = &reader->chip;

    chip->command_length = chip->clocked;
    chip->clocked = 0;
    chip->ready_at = now_us() + COMMAND_US;
    if (chip->answering)
        chip->answering = false;
    else if (chip->command_length)
        run_command(reader);
}

void reader_set_pins(struct reader *reader, bool nss, bool reset_pin)
{
    if (reset_pin != reader->running) {
        reader->chip = (struct chip){.ready_at = now_us() + BOOT_US};
        reader->chip.registers[IRQ_STATUS] = IDLE;
        reader->resets += reset_pin;
        reader->running = reset_pin;
    }
    if (!nss && !reader->selected && reader->running && now_us() < reader->chip.ready_at &&
        reader->fault != FAULT_BUSY_LOW)
        violation("NSS went low while BUSY was high");
    if (nss && reader->selected && reader->running)
        end_frame(reader);
    reader->selected = !nss;
}

bool reader_busy(const struct reader *reader)
{
    const struct chip *chip = &reader->chip;

    if (reader->fault == FAULT_BUSY_HIGH || reader->fault == FAULT_BUSY_LOW)
        return reader->fault == FAULT_BUSY_HIGH;
    return reader->running && (chip->wedged || chip->clocked || now_us() < chip->ready_at);
}

uint8_t reader_exchange(struct reader *reader, uint8_t byte)
{
    struct chip *chip = &reader->chip;

    if (!reader->running)
        return 0xFF;
    if (chip->clocked == (chip->answering ? chip->answer_length : sizeof chip->command))
        violation("an SPI frame of more than %u bytes", chip->clocked);
    if (chip->answering)
        return chip->answer[chip->clocked++];
    chip->command[chip->clocked++] = byte;
    return 0xFF;
}
