#include "emulator.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

avr_t *avr;

void violation(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    fprintf(stderr, "The firmware broke a rule at %" PRIu64 " us: ", now_us());
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    exit(1);
}
