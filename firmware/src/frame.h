/* The frames of docs/programmers/serial.md. Portable, so that it can be fuzzed on a PC. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define PROTOCOL_VERSION 1
#define FRAME_HEADER 5
#define FRAME_CRC 2
#define FRAME_MOST_PAYLOAD 57
#define FRAME_MOST_BODY (FRAME_HEADER + FRAME_MOST_PAYLOAD + FRAME_CRC)
#define FRAME_MOST_WIRE (2 * FRAME_MOST_BODY + 2)
#define CRC_START 0xFFFF

enum frame_kind { KIND_HELLO = 1, KIND_CONNECT, KIND_ACK, KIND_KEY, KIND_SCAN, KIND_LAMPS };

struct frame {
    uint8_t version;
    uint16_t session;
    uint8_t kind, number, length;
    uint8_t payload[FRAME_MOST_PAYLOAD];
};

/* All zeros is a parser at rest. */
struct frame_parser {
    uint8_t body[FRAME_MOST_BODY];
    uint8_t length;
    bool escaped, too_long;
};

uint16_t frame_crc(uint16_t crc, const uint8_t *bytes, uint8_t count);
/* Returns the number of bytes written. */
uint8_t frame_encode(const struct frame *frame, uint8_t wire[FRAME_MOST_WIRE]);
/* True if this byte ends a sound frame, which is then in `frame`. */
bool frame_parse(struct frame_parser *parser, uint8_t byte, struct frame *frame);
