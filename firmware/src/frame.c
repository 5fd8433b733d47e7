#include "frame.h"

#include <string.h>

#define FLAG 0x7E
#define ESCAPE 0x7D
#define FLIP 0x20
#define CRC_POLYNOMIAL 0x8408

uint16_t frame_crc(uint16_t crc, const uint8_t *bytes, uint8_t count)
{
    while (count--) {
        crc ^= *bytes++;
        for (uint8_t bit = 0; bit < 8; bit++)
            crc = crc & 1 ? (crc >> 1) ^ CRC_POLYNOMIAL : crc >> 1;
    }
    return crc;
}

static uint8_t *put_escaped(uint8_t *wire, const uint8_t *bytes, uint8_t count)
{
    while (count--) {
        uint8_t byte = *bytes++;

        if (byte == FLAG || byte == ESCAPE) {
            *wire++ = ESCAPE;
            byte ^= FLIP;
        }
        *wire++ = byte;
    }
    return wire;
}

uint8_t frame_encode(const struct frame *frame, uint8_t wire[FRAME_MOST_WIRE])
{
    const uint8_t header[FRAME_HEADER] = {
        frame->version, (uint8_t)frame->session, (uint8_t)(frame->session >> 8),
        frame->kind, frame->number,
    };
    const uint16_t crc =
        frame_crc(frame_crc(CRC_START, header, FRAME_HEADER), frame->payload, frame->length);
    const uint8_t trailer[FRAME_CRC] = {(uint8_t)crc, (uint8_t)(crc >> 8)};
    uint8_t *end = wire;

    *end++ = FLAG;
    end = put_escaped(end, header, FRAME_HEADER);
    end = put_escaped(end, frame->payload, frame->length);
    end = put_escaped(end, trailer, FRAME_CRC);
    *end++ = FLAG;
    return (uint8_t)(end - wire);
}

static bool unpack(const uint8_t *body, uint8_t length, struct frame *frame)
{
    /* The CRC of a body that ends in its own CRC is zero. */
    if (length < FRAME_HEADER + FRAME_CRC || frame_crc(CRC_START, body, length) != 0)
        return false;
    frame->version = body[0];
    frame->session = (uint16_t)(body[1] | (uint16_t)body[2] << 8);
    frame->kind = body[3];
    frame->number = body[4];
    frame->length = (uint8_t)(length - FRAME_HEADER - FRAME_CRC);
    memcpy(frame->payload, body + FRAME_HEADER, frame->length);
    return true;
}

bool frame_parse(struct frame_parser *parser, uint8_t byte, struct frame *frame)
{
    if (byte == FLAG) {
        const bool sound =
            !parser->escaped && !parser->too_long && unpack(parser->body, parser->length, frame);

        parser->length = 0;
        parser->escaped = parser->too_long = false;
        return sound;
    }
    if (byte == ESCAPE && !parser->escaped) {
        parser->escaped = true;
        return false;
    }
    if (parser->length == FRAME_MOST_BODY)
        parser->too_long = true;
    else
        parser->body[parser->length++] = parser->escaped ? byte ^ FLIP : byte;
    parser->escaped = false;
    return false;
}
