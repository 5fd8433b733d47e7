/*
 * NXP's PN5180 over SPI. Calls go to the reader last chosen. After a failure they do nothing and
 * read as zero, so a caller checks pn5180_failed() once, at the end of a sequence.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define IRQ_RX_DONE (1UL << 0)
#define IRQ_TX_DONE (1UL << 1)
#define IRQ_SOF_SEEN (1UL << 14)

enum reception { RECEIVED_NOTHING, RECEIVED_GARBLE, RECEIVED_WHOLE };

void pn5180_choose(uint8_t seat);
bool pn5180_failed(void);
/* Resets the reader, and fails unless it then gives a version. */
void pn5180_start(void);
/* Holds it in reset: the one way to be sure that a wedged reader's field is off. */
void pn5180_stop(void);

void pn5180_field_on(void);
void pn5180_field_off(void);
/* Both return once it has been sent. */
void pn5180_send(const uint8_t *request, uint8_t length);
void pn5180_send_eof(void);
/* Whether any of these flags was raised in time. */
bool pn5180_await(uint32_t flags, uint16_t ticks);
/* A reply is whole only if exactly `length` sound bytes came. */
enum reception pn5180_read_reply(uint8_t *reply, uint8_t length);
