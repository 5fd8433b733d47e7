#include "sweep.h"

#include "board.h"
#include "clock.h"
#include "frame.h"
#include "idle.h"
#include "inventory.h"
#include "link.h"
#include "pn5180.h"

#define TAGS_WAKE_MS 5
#define TAGS_LOSE_POWER_MS 5
#define REPEATS 3 /* the host believes a change only when it has been seen again */
#define REFRESH_VISITS 16
#define RETRY_VISITS 8
#define LIT_SEAT_EVERY 4

struct reader {
    bool running, has_worked;
    uint8_t visits_to_retry;
    uint16_t session, digest; /* of the last report */
    uint8_t times_alike;
};

static struct reader readers[SEAT_COUNT];
static struct scan scan;

/* Chips at the seat to act are waited for, so that seat is read out of turn too. */
static uint8_t next_seat(void)
{
    static uint8_t visits, in_turn = SEAT_COUNT - 1;
    const uint16_t lit = link_lit_seats() & ((1U << SEAT_COUNT) - 1);

    if (++visits % LIT_SEAT_EVERY == 0 && lit)
        return (uint8_t)__builtin_ctz(lit);
    in_turn = (uint8_t)(in_turn + 1) % SEAT_COUNT;
    return in_turn;
}

/* A reader is reset only after a fault: at once the first time, and then now and again. */
static bool make_ready(struct reader *reader)
{
    if (reader->running)
        return true;
    if (reader->visits_to_retry) {
        reader->visits_to_retry--;
        return false;
    }
    pn5180_start();
    reader->visits_to_retry = RETRY_VISITS;
    return !pn5180_failed();
}

static uint8_t look(struct reader *reader)
{
    if (make_ready(reader)) {
        pn5180_field_on();
        idle_for(TICKS_MS(TAGS_WAKE_MS));

        const bool complete = inventory_take(&scan);

        pn5180_field_off();
        /* The tags stay quiet until they lose power, and the next field may reach them too. */
        if (scan.count)
            idle_for(TICKS_MS(TAGS_LOSE_POWER_MS));
        reader->has_worked = true;
        if (!pn5180_failed()) {
            reader->running = true;
            reader->visits_to_retry = 0;
            return complete ? SCAN_COMPLETE : SCAN_INCOMPLETE;
        }
    }
    pn5180_stop();
    reader->running = false;
    scan.count = 0;
    return reader->has_worked ? SCAN_FAULT : SCAN_NO_READER;
}

static bool worth_reporting(struct reader *reader)
{
    uint16_t digest = frame_crc(CRC_START, &scan.status, 1);

    for (uint8_t tag = 0; tag < scan.count; tag++)
        digest = frame_crc(digest, scan.uids[tag], UID_BYTES);
    if (digest != reader->digest || link_session() != reader->session) {
        reader->digest = digest;
        reader->session = link_session();
        reader->times_alike = 0;
    }
    if (reader->times_alike == REPEATS + REFRESH_VISITS)
        reader->times_alike = REPEATS - 1;
    return reader->times_alike++ < REPEATS;
}

void sweep_next_reader(void)
{
    scan.seat = next_seat();
    scan.count = 0;
    pn5180_choose(scan.seat);
    scan.status = look(&readers[scan.seat]);
    if (worth_reporting(&readers[scan.seat]) && link_session())
        link_send_scan(&scan);
}
