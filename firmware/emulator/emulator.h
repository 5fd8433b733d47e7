/* What the parts of the emulator share. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <sim_avr.h>

#define CYCLES_PER_US 16
#define READER_COUNT 10

extern avr_t *avr;

static inline uint64_t now_us(void)
{
    return avr->cycle / CYCLES_PER_US;
}

/* The firmware did something that the hardware forbids: say what, and exit with status 1. */
__attribute__((noreturn, format(printf, 1, 2))) void violation(const char *format, ...);
