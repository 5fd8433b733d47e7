/* The 4x4 keypad. A key is numbered row * 4 + column. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define KEY_HELD 0x80 /* a second event, for a key that has stayed down */

/* Called each millisecond, from the clock's interrupt. */
void keypad_scan_row(void);
/* The oldest event, which stays queued until it is dropped. */
bool keypad_peek(uint8_t *event);
void keypad_drop(void);
bool keypad_overflowed(void);
void keypad_clear(void);
