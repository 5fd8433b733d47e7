#include "inventory.h"

#include <string.h>

#include "clock.h"
#include "idle.h"
#include "pn5180.h"
#include "watchdog.h"

#define SIXTEEN_SLOTS 0x06
#define ONE_SLOT 0x26
#define INVENTORY 0x01
#define REPLY_ERROR 0x01
#define REPLY_HEADER 2
#define SLOTS 16
#define UID_NIBBLES (2 * UID_BYTES)

/* 30 tags of one make need at most 151: 15 pairs, alike in all but the last of 10 nibbles. */
#define MOST_ROUNDS 160
#define TAG_STARTS_US 650
#define REPLY_TAKES_MS 3
#define REPLY_LATE_MS 5
#define AFTER_REPLY_US 310

enum answer { SILENCE, ONE_TAG, GARBLE };

/* A slot's tags are those whose UID ends in the mask and then in the slot's number. */
static uint8_t mask[UID_BYTES];

static void set_nibble(uint8_t depth, uint8_t nibble)
{
    uint8_t *byte = &mask[depth / 2];

    *byte = depth % 2 ? (uint8_t)((*byte & 0x0F) | nibble << 4) : nibble;
}

static enum answer listen(uint8_t reply[REPLY_HEADER + UID_BYTES])
{
    idle_for(TICKS_US(TAG_STARTS_US));
    if (!pn5180_await(IRQ_SOF_SEEN | IRQ_RX_DONE, 0))
        return SILENCE;
    idle_for(TICKS_MS(REPLY_TAKES_MS));

    const bool sound = pn5180_await(IRQ_RX_DONE, TICKS_MS(REPLY_LATE_MS)) &&
                       pn5180_read_reply(reply, REPLY_HEADER + UID_BYTES);

    idle_for(TICKS_US(AFTER_REPLY_US));
    return sound && !(reply[0] & REPLY_ERROR) ? ONE_TAG : GARBLE;
}

static bool add_tag(struct scan *scan, const uint8_t *uid)
{
    for (uint8_t i = 0; i < scan->count; i++) {
        if (memcmp(scan->uids[i], uid, UID_BYTES) == 0)
            return true;
    }
    if (scan->count == MOST_TAGS)
        return false;
    memcpy(scan->uids[scan->count++], uid, UID_BYTES);
    return true;
}

/* One request with a mask of `depth` nibbles, and its 16 slots. False if the scan is full. */
static bool run_round(struct scan *scan, uint8_t depth, uint16_t *collided)
{
    uint8_t request[3 + UID_BYTES] = {SIXTEEN_SLOTS, INVENTORY, (uint8_t)(4 * depth)};
    uint8_t reply[REPLY_HEADER + UID_BYTES];
    const uint8_t mask_bytes = (uint8_t)(depth + 1) / 2;

    memcpy(request + 3, mask, mask_bytes);
    if (depth % 2)
        request[2 + mask_bytes] &= 0x0F;
    *collided = 0;
    for (uint8_t slot = 0; slot < SLOTS && !pn5180_failed(); slot++) {
        if (slot == 0)
            pn5180_send(request, (uint8_t)(3 + mask_bytes));
        else
            pn5180_send_eof();

        const enum answer answer = listen(reply);

        if (answer == GARBLE)
            *collided |= 1U << slot;
        else if (answer == ONE_TAG && !add_tag(scan, reply + REPLY_HEADER))
            return false;
    }
    return true;
}

bool inventory_take(struct scan *scan)
{
    uint16_t collided[UID_NIBBLES]; /* at each depth, the slots still to be looked into */
    uint8_t reply[REPLY_HEADER + UID_BYTES];
    uint8_t depth = 0;

    pn5180_send((const uint8_t[]){ONE_SLOT, INVENTORY, 0}, 3);
    if (listen(reply) == SILENCE)
        return true;
    for (uint8_t round = 0; round < MOST_ROUNDS; round++) {
        watchdog_feed();
        if (!run_round(scan, depth, &collided[depth]) || pn5180_failed())
            return false;
        while (!collided[depth]) {
            if (depth-- == 0)
                return true;
        }
        /* Two tags cannot share a whole UID, so this is noise. */
        if (depth == UID_NIBBLES - 1)
            return false;
        set_nibble(depth, (uint8_t)__builtin_ctz(collided[depth]));
        collided[depth] &= collided[depth] - 1;
        depth++;
    }
    return false;
}
