/* The state of one modelled seat: its PN5180, and the tags on its antenna. */
#pragma once

#include "emulator.h"

#define MOST_MODEL_TAGS 64

/* Those from FAULT_PULLED on happen once, at the next chance, and the others until cleared. */
enum fault {
    FAULT_NONE,
    FAULT_BUSY_HIGH,
    FAULT_BUSY_LOW,
    FAULT_NO_VERSION, /* BUSY works, but the EEPROM reads as FF */
    FAULT_NO_END,     /* every reply begins and never ends */
    FAULT_NOISE,      /* every slot seems to hold a collision */
    FAULT_OVERHEATED,
    FAULT_PULLED,     /* a tag leaves in the middle of its reply */
    FAULT_WEDGED,     /* the same, and BUSY then stays high until a reset */
    FAULT_SHORT,
    FAULT_LONG,
    FAULT_MISSED,     /* the tags sleep through one scan */
    FAULT_DEAF,       /* a tag misses its Stay Quiet */
    FAULT_COUNT,
};

/* What a reset clears. */
struct chip {
    uint32_t registers[0x20];
    uint8_t command[16], answer[16], received[16];
    unsigned command_length, answer_length, clocked;
    bool answering, wedged, field, tags_asleep;
    uint64_t ready_at, field_since;
    /* The exchange on the air. A time of zero is an event that is not coming. */
    unsigned state;
    uint64_t sent_at, reply_begins_at, reply_ends_at, quiet_since;
    uint32_t rx_status;
    /* The inventory that the tags are taking part in. */
    uint64_t mask;
    unsigned mask_bits, slots, slot;
};

struct reader {
    struct chip chip;
    bool selected, running;
    enum fault fault;
    uint64_t tags[MOST_MODEL_TAGS];
    unsigned tag_count, resets, scans;
    /* The tags that were told to stay quiet, and when they last had power. */
    uint64_t quiet[MOST_MODEL_TAGS], powered_at;
    unsigned quiet_count;
    /* `tags` lie in a stack, nearest first. A tag drowns those this many places farther off. */
    unsigned drowning_gap;
    /* How often an empty slot seems to hold a collision of no bytes, and a real one has none. */
    unsigned ghost_percent, blank_collision_percent;
    uint64_t scan_us, visited_at, revisit_us;
};
