#include "radio.h"

#include <stdlib.h>
#include <string.h>

#define BYTE_US 302
#define CRC_BYTES 2
#define START_AND_END_US 113
#define EOF_US 38
#define TAG_STARTS_US 321
#define REPLY_US 3900
#define TAG_WAKES_US 1000
#define TAG_LOSES_POWER_US 2000
#define AFTER_REPLY_US 310
#define REPLY_LENGTH 10
#define COLLISION (1u << 18)

void radio_field_on(struct reader *reader)
{
    if (now_us() >= reader->powered_at + TAG_LOSES_POWER_US)
        reader->quiet_count = 0;
}

static bool is_quiet(const struct reader *reader, uint64_t uid)
{
    for (unsigned i = 0; i < reader->quiet_count; i++) {
        if (reader->quiet[i] == uid)
            return true;
    }
    return false;
}

static void take_stay_quiet(struct reader *reader, const uint8_t *uid_bytes)
{
    uint64_t uid = 0;

    for (unsigned i = 0; i < 8; i++)
        uid |= (uint64_t)uid_bytes[i] << 8 * i;
    reader->chip.slots = 0; /* any other request ends an inventory */
    if (reader->fault == FAULT_DEAF)
        reader->fault = FAULT_NONE;
    else if (reader->quiet_count < MOST_MODEL_TAGS)
        reader->quiet[reader->quiet_count++] = uid;
}

static bool happens(unsigned percent)
{
    return percent && (unsigned)rand() % 100 < percent;
}

static void take_inventory(struct chip *chip, const uint8_t *data, unsigned length)
{
    if (length < 3 || (data[0] & ~0x20) != 0x06 || data[1] != 0x01)
        violation("a request that is neither an inventory nor a Stay Quiet");
    chip->slots = data[0] & 0x20 ? 1 : 16;
    chip->slot = 0;
    chip->mask_bits = data[2];
    if (chip->mask_bits > 60 || length != 3 + (chip->mask_bits + 7) / 8)
        violation("a mask of %u bits in %u bytes", chip->mask_bits, length - 3);
    chip->mask = 0;
    for (unsigned i = 3; i < length; i++)
        chip->mask |= (uint64_t)data[i] << 8 * (i - 3);
    if (chip->mask >> chip->mask_bits)
        violation("a mask that is not padded with zeros");
}

static bool answers(const struct chip *chip, uint64_t uid)
{
    const uint64_t low_bits = uid & ((UINT64_C(1) << chip->mask_bits) - 1);

    if (chip->tags_asleep || chip->slot >= chip->slots || low_bits != chip->mask)
        return false;
    return chip->slots == 1 || (uid >> chip->mask_bits & 15) == chip->slot;
}

static void spoil_reply(struct reader *reader, unsigned tag)
{
    struct chip *chip = &reader->chip;

    switch (reader->fault) {
    case FAULT_WEDGED:
        chip->wedged = true;
        /* fall through */
    case FAULT_PULLED:
        reader->tags[tag] = reader->tags[--reader->tag_count];
        chip->reply_ends_at = 0;
        break;
    case FAULT_SHORT:
    case FAULT_LONG:
        chip->rx_status = reader->fault == FAULT_SHORT ? 4 : 500;
        memset(chip->received + 4, 0x5A, REPLY_LENGTH - 4);
        break;
    default:
        return;
    }
    reader->fault = FAULT_NONE;
}

void radio_transmit(struct reader *reader, const uint8_t *data, unsigned length, bool eof_only)
{
    struct chip *chip = &reader->chip;
    unsigned answering = 0, nearest = 0;

    if (!chip->field || now_us() < chip->field_since + TAG_WAKES_US)
        violation("a transmission before the tags had power");
    if (chip->quiet_since && now_us() < chip->quiet_since + AFTER_REPLY_US)
        violation("a transmission too soon after a reply");
    if (eof_only)
        chip->slot++;
    else if (length == 10 && data[0] == 0x22 && data[1] == 0x02)
        take_stay_quiet(reader, data + 2);
    else
        take_inventory(chip, data, length);
    chip->sent_at =
        now_us() + (eof_only ? EOF_US : (length + CRC_BYTES) * BYTE_US + START_AND_END_US);
    chip->reply_begins_at = chip->reply_ends_at = chip->quiet_since = 0;

    memset(chip->received, 0, sizeof chip->received);
    for (unsigned tag = 0; tag < reader->tag_count; tag++) {
        if (!answers(chip, reader->tags[tag]) || is_quiet(reader, reader->tags[tag]))
            continue;
        if (answering && reader->drowning_gap && tag - nearest >= reader->drowning_gap)
            break;
        if (answering++ == 0)
            nearest = tag;
        for (unsigned i = 0; i < 8; i++)
            chip->received[2 + i] |= (uint8_t)(reader->tags[tag] >> 8 * i);
    }

    const bool blank = answering ? answering > 1 && happens(reader->blank_collision_percent)
                                 : happens(reader->ghost_percent);

    if (!chip->slots || !(answering || blank || reader->fault == FAULT_NOISE))
        return;
    chip->reply_begins_at = chip->sent_at + TAG_STARTS_US;
    chip->quiet_since = chip->reply_begins_at + REPLY_US;
    chip->reply_ends_at = reader->fault == FAULT_NO_END ? 0 : chip->quiet_since;
    chip->rx_status = blank ? 0 : REPLY_LENGTH;
    if (answering != 1 || reader->fault == FAULT_NOISE)
        chip->rx_status |= COLLISION;
    else
        spoil_reply(reader, nearest);
}
