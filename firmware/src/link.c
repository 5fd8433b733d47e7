#include "link.h"

#include <string.h>

#include "clock.h"
#include "frame.h"
#include "keypad.h"
#include "lamps.h"
#include "uart.h"
#include "watchdog.h"

#define RESEND_MS 40
#define HELLO_MS 250
#define HOST_SILENT_MS 5000
#define SCAN_HEADER 4
#define TAGS_A_FRAME 6
#define LAMPS_LENGTH 4

/* One message at a time is in flight on each channel, so a key never queues behind a scan. */
struct channel {
    uint8_t number;
    bool in_flight;
    uint16_t sent_at;
};

static struct channel keys, scans, hellos;
static uint16_t session, heard_at, lit_seats;
static uint8_t lamps_expected;
static const struct scan *scan_to_send;
static uint8_t tags_sent;

static bool send(struct frame *frame)
{
    uint8_t wire[FRAME_MOST_WIRE];

    frame->version = PROTOCOL_VERSION;
    frame->session = session;
    return uart_write(wire, frame_encode(frame, wire));
}

static bool due(const struct channel *channel, uint16_t resend_ticks)
{
    return !channel->in_flight || clock_passed(channel->sent_at, resend_ticks);
}

static void send_on(struct channel *channel, struct frame *frame)
{
    frame->number = channel->number;
    if (send(frame)) {
        channel->in_flight = true;
        channel->sent_at = clock_ticks();
    }
}

static void send_byte_on(struct channel *channel, uint8_t kind, uint8_t byte)
{
    send_on(channel, &(struct frame){.kind = kind, .length = 1, .payload = {byte}});
}

static uint8_t tags_in_next_frame(void)
{
    const uint8_t left = (uint8_t)(scan_to_send->count - tags_sent);

    return left < TAGS_A_FRAME ? left : TAGS_A_FRAME;
}

static void send_part_of_scan(void)
{
    const struct scan *scan = scan_to_send;
    const uint8_t uid_bytes = (uint8_t)(tags_in_next_frame() * UID_BYTES);
    struct frame frame = {
        .kind = KIND_SCAN,
        .length = (uint8_t)(SCAN_HEADER + uid_bytes),
        .payload = {(uint8_t)(scan->seat + 1), scan->status, scan->count, tags_sent},
    };

    memcpy(frame.payload + SCAN_HEADER, scan->uids[tags_sent], uid_bytes);
    send_on(&scans, &frame);
}

/* Keys still queued were meant for a moment that has passed, so they go too. */
static void begin_session(uint16_t number)
{
    session = number;
    keys = scans = hellos = (struct channel){0};
    lamps_expected = 0;
    lit_seats = 0;
    scan_to_send = NULL;
    keypad_clear();
    lamps_set(0, 0);
}

static bool settles(struct channel *channel, const struct frame *ack)
{
    if (!channel->in_flight || ack->number != channel->number)
        return false;
    channel->in_flight = false;
    channel->number++;
    return true;
}

static void receive_ack(const struct frame *ack)
{
    if (ack->payload[0] == KIND_KEY && settles(&keys, ack))
        keypad_drop();
    if (ack->payload[0] == KIND_SCAN && settles(&scans, ack)) {
        tags_sent = (uint8_t)(tags_sent + tags_in_next_frame());
        if (tags_sent == scan_to_send->count)
            scan_to_send = NULL;
    }
}

static void acknowledge(const struct frame *frame)
{
    send(&(struct frame){
        .kind = KIND_ACK, .number = frame->number, .length = 1, .payload = {frame->kind}});
}

static uint16_t word_at(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] | (uint16_t)bytes[1] << 8);
}

static void receive_lamps(const struct frame *frame)
{
    if (frame->number == lamps_expected) {
        const uint16_t steady = word_at(frame->payload), blinking = word_at(frame->payload + 2);

        lamps_expected++;
        lit_seats = steady ? steady : blinking;
        lamps_set(steady, blinking);
    }
    if ((uint8_t)(frame->number + 1) == lamps_expected)
        acknowledge(frame);
}

static void receive(const struct frame *frame)
{
    if (frame->version != PROTOCOL_VERSION || frame->session == 0)
        return;
    if (frame->kind == KIND_CONNECT && frame->session != session)
        begin_session(frame->session);
    if (frame->session != session)
        return;
    heard_at = clock_ticks();
    if (frame->kind == KIND_CONNECT)
        acknowledge(frame);
    else if (frame->kind == KIND_ACK && frame->length == 1)
        receive_ack(frame);
    else if (frame->kind == KIND_LAMPS && frame->length == LAMPS_LENGTH)
        receive_lamps(frame);
}

void link_service(void)
{
    static struct frame_parser parser;
    static struct frame incoming;
    uint8_t byte, key;

    /* Bounded, so that a flood of input cannot keep a key from going out. */
    for (uint8_t left = FRAME_MOST_WIRE; left && uart_read(&byte); left--) {
        if (frame_parse(&parser, byte, &incoming))
            receive(&incoming);
    }
    if (session && (clock_passed(heard_at, TICKS_MS(HOST_SILENT_MS)) || keypad_overflowed()))
        begin_session(0);
    if (!session) {
        if (due(&hellos, TICKS_MS(HELLO_MS)))
            send_byte_on(&hellos, KIND_HELLO, watchdog_reset_cause());
        return;
    }
    if (keypad_peek(&key) && due(&keys, TICKS_MS(RESEND_MS)))
        send_byte_on(&keys, KIND_KEY, key);
    if (scan_to_send && due(&scans, TICKS_MS(RESEND_MS)))
        send_part_of_scan();
}

uint16_t link_session(void)
{
    return session;
}

uint16_t link_lit_seats(void)
{
    return lit_seats;
}

void link_send_scan(const struct scan *scan)
{
    scan_to_send = scan;
    tags_sent = 0;
}

bool link_sending_scan(void)
{
    return scan_to_send != NULL;
}
