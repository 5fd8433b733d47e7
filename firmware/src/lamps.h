/* The seat lamps. Bit 0 is seat 1. */
#pragma once

#include <stdint.h>

void lamps_set(uint16_t steady_seats, uint16_t blinking_seats);
void lamps_service(void);
