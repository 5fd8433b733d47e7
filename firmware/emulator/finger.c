#include "finger.h"

#include <inttypes.h>
#include <stdlib.h>

#include "../src/frame.h"
#include "../src/keypad.h"

#define QUEUE_SIZE 1024
#define BOUNCE_US 5000
#define GAP_US 30000
#define GAP_JITTER_US 4000 /* so that presses fall at every phase of the keypad's scan */

struct press {
    uint16_t keys;
    unsigned lasts_us;
};

static struct press queue[QUEUE_SIZE], current;
static unsigned queued, taken, timed;
static uint64_t down_at, next_at, total_us, worst_us;
static bool stopwatch_running;

bool finger_press(uint16_t keys, unsigned milliseconds)
{
    if (queued - taken == QUEUE_SIZE)
        return false;
    if (queued == taken && next_at < now_us())
        next_at = now_us() + (unsigned)rand() % GAP_JITTER_US;
    queue[queued++ % QUEUE_SIZE] = (struct press){keys, milliseconds * 1000};
    return true;
}

uint16_t finger_contacts(void)
{
    if (queued != taken && now_us() >= next_at) {
        current = queue[taken++ % QUEUE_SIZE];
        down_at = next_at;
        next_at = down_at + current.lasts_us + GAP_US + (unsigned)rand() % GAP_JITTER_US;
        stopwatch_running = true;
    }

    const uint64_t since = now_us() - down_at;
    const bool down = since < current.lasts_us;
    const bool bouncing = (down ? since : since - current.lasts_us) < BOUNCE_US;

    return (bouncing ? rand() & 1 : down) ? current.keys : 0;
}

void finger_watch_serial(uint8_t byte, uint64_t sent_at_us)
{
    static struct frame_parser parser;
    struct frame frame;

    if (!frame_parse(&parser, byte, &frame) || frame.kind != KIND_KEY || !stopwatch_running)
        return;
    if (frame.payload[0] & KEY_HELD || current.keys != 1u << frame.payload[0])
        return;

    const uint64_t took_us = sent_at_us - down_at;

    stopwatch_running = false;
    timed++;
    total_us += took_us;
    worst_us = took_us > worst_us ? took_us : worst_us;
}

void finger_print_status(FILE *out)
{
    fprintf(out, "\"pressing\": %d, \"keys_timed\": %u, ", queued != taken || now_us() < next_at,
            timed);
    fprintf(out, "\"key_total_us\": %" PRIu64 ", \"key_worst_us\": %" PRIu64, total_us, worst_us);
}
