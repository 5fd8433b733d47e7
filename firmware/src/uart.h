/* The USB serial port, buffered both ways so that no call waits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

void uart_init(void);
bool uart_read(uint8_t *byte);
/* Sends all of the bytes, or none if there is no room. */
bool uart_write(const uint8_t *bytes, uint8_t count);
