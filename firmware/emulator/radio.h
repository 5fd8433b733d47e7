/* A model of the ISO 15693 tags in a reader's field. */
#pragma once

#include "model.h"

void radio_field_on(struct reader *reader);
/* The reader begins a transmission. This works out when it ends, and what the tags reply. */
void radio_transmit(struct reader *reader, const uint8_t *data, unsigned length, bool eof_only);
