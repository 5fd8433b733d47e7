/* A model of the PN5180's SPI commands, registers and BUSY line, written apart from the driver. */
#pragma once

#include "model.h"

extern struct reader readers[READER_COUNT];

void reader_set_pins(struct reader *reader, bool nss, bool reset_pin);
bool reader_busy(const struct reader *reader);
uint8_t reader_exchange(struct reader *reader, uint8_t byte);
