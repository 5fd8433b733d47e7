/* The board's side of docs/programmers/serial.md. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "scan.h"

/* Never waits. Every wait elsewhere calls it, so keys go out in the middle of a scan. */
void link_service(void);
/* Zero while no host is connected. */
uint16_t link_session(void);
/* The seats whose lamps are steady or, if none is, those that blink. */
uint16_t link_lit_seats(void);
/* The scan must not change until link_sending_scan() is false. */
void link_send_scan(const struct scan *scan);
bool link_sending_scan(void);
