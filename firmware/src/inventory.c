/*
 * Two tags that answer together do not always collide: a near one can drown a far one. So each
 * tag that is heard is told to stay quiet, and the search is repeated until nothing answers.
 */
#include "inventory.h"

#include <string.h>

#include "clock.h"
#include "idle.h"
#include "pn5180.h"
#include "watchdog.h"

#define SIXTEEN_SLOTS 0x06
#define ONE_SLOT 0x26
#define ADDRESSED 0x22
#define INVENTORY 0x01
#define STAY_QUIET 0x02
#define REPLY_ERROR 0x01
#define REPLY_HEADER 2
#define SLOTS 16
#define UID_NIBBLES (2 * UID_BYTES)

/* 30 tags of one make need at most 151 in one pass: 15 pairs, alike in 9 of their 10 nibbles. */
#define MOST_ROUNDS 200
/* These two count the passes that find no new tag. */
#define PASSES_IGNORING_GHOSTS 4
#define MOST_FRUITLESS_PASSES 8
#define TAG_STARTS_US 650
#define REPLY_TAKES_MS 3
#define REPLY_LATE_MS 5
#define AFTER_REPLY_US 310

/* A ghost is a collision that carried no bytes, which is most often noise. */
enum answer { SILENCE, GHOST, COLLISION, ONE_TAG };

struct search {
    struct scan *scan;
    uint32_t heard; /* a bit for each of the scan's tags that has answered in this pass */
    uint8_t rounds, fruitless_passes;
    bool overflowed;
    /* A slot's tags are those whose UID ends in the mask and then in the slot's number. */
    uint8_t mask[UID_BYTES];
};

static void set_nibble(uint8_t *mask, uint8_t depth, uint8_t nibble)
{
    uint8_t *byte = &mask[depth / 2];

    *byte = depth % 2 ? (uint8_t)((*byte & 0x0F) | nibble << 4) : nibble;
}

static void note_tag(struct search *search, const uint8_t *uid)
{
    struct scan *scan = search->scan;
    uint8_t tag = 0;

    while (tag < scan->count && memcmp(scan->uids[tag], uid, UID_BYTES) != 0)
        tag++;
    if (tag == MOST_TAGS) {
        search->overflowed = true;
        return;
    }
    if (tag == scan->count)
        memcpy(scan->uids[scan->count++], uid, UID_BYTES);
    search->heard |= 1UL << tag;
}

/* Waits out one slot, and notes the tag if exactly one is heard. */
static enum answer listen(struct search *search)
{
    uint8_t reply[REPLY_HEADER + UID_BYTES];
    enum answer answer = COLLISION;

    idle_for(TICKS_US(TAG_STARTS_US));
    if (!pn5180_await(IRQ_SOF_SEEN | IRQ_RX_DONE, 0))
        return SILENCE;
    idle_for(TICKS_MS(REPLY_TAKES_MS));
    if (pn5180_await(IRQ_RX_DONE, TICKS_MS(REPLY_LATE_MS))) {
        const enum reception reception = pn5180_read_reply(reply, sizeof reply);

        if (reception == RECEIVED_NOTHING) {
            answer = GHOST;
        } else if (reception == RECEIVED_WHOLE && !(reply[0] & REPLY_ERROR)) {
            note_tag(search, reply + REPLY_HEADER);
            answer = ONE_TAG;
        }
    }
    idle_for(TICKS_US(AFTER_REPLY_US));
    return answer;
}

static bool must_stop(const struct search *search)
{
    return search->overflowed || pn5180_failed();
}

/* One request with a mask of `depth` nibbles, and its 16 slots. Gives the slots that collided. */
static uint16_t run_round(struct search *search, uint8_t depth)
{
    uint8_t request[3 + UID_BYTES] = {SIXTEEN_SLOTS, INVENTORY, (uint8_t)(4 * depth)};
    const uint8_t mask_bytes = (uint8_t)(depth + 1) / 2;
    /* Ghosts that keep coming, with no tag to show for them, may be real collisions after all. */
    const bool follow_ghosts = search->fruitless_passes >= PASSES_IGNORING_GHOSTS;
    uint16_t collided = 0;

    memcpy(request + 3, search->mask, mask_bytes);
    if (depth % 2)
        request[2 + mask_bytes] &= 0x0F;
    for (uint8_t slot = 0; slot < SLOTS && !must_stop(search); slot++) {
        if (slot == 0)
            pn5180_send(request, (uint8_t)(3 + mask_bytes));
        else
            pn5180_send_eof();

        const enum answer answer = listen(search);

        if (answer == COLLISION || (answer == GHOST && follow_ghosts))
            collided |= 1U << slot;
    }
    return collided;
}

/* Looks into every collision with longer and longer masks. False if it had to give up. */
static bool resolve_collisions(struct search *search)
{
    uint16_t collided[UID_NIBBLES]; /* at each depth, the slots still to be looked into */
    uint8_t depth = 0;

    while (search->rounds++ < MOST_ROUNDS) {
        watchdog_feed();
        collided[depth] = run_round(search, depth);
        if (must_stop(search))
            return false;
        while (!collided[depth]) {
            if (depth-- == 0)
                return true;
        }
        /* Two tags cannot share a whole UID, so this is noise. */
        if (depth == UID_NIBBLES - 1)
            return false;
        set_nibble(search->mask, depth, (uint8_t)__builtin_ctz(collided[depth]));
        collided[depth] &= collided[depth] - 1;
        depth++;
    }
    return false;
}

/* A tag does not reply to this. It answers no inventory again until it has lost its power. */
static void quieten_heard_tags(struct search *search)
{
    uint8_t request[2 + UID_BYTES] = {ADDRESSED, STAY_QUIET};

    for (uint8_t tag = 0; search->heard; tag++, search->heard >>= 1) {
        if (search->heard & 1) {
            memcpy(request + 2, search->scan->uids[tag], UID_BYTES);
            pn5180_send(request, sizeof request);
            idle_for(TICKS_US(TAG_STARTS_US));
        }
    }
}

bool inventory_take(struct scan *scan)
{
    struct search search = {.scan = scan};

    while (search.fruitless_passes < MOST_FRUITLESS_PASSES && !must_stop(&search)) {
        const uint8_t known = scan->count;

        watchdog_feed();
        pn5180_send((const uint8_t[]){ONE_SLOT, INVENTORY, 0}, 3);

        const enum answer answer = listen(&search);

        if (answer == SILENCE)
            return true;
        if (answer != ONE_TAG && !resolve_collisions(&search))
            return false;
        quieten_heard_tags(&search);
        search.fruitless_passes += scan->count == known;
    }
    return false;
}
