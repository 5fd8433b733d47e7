/* A finger on the keypad, with contact bounce, and a stopwatch from each press to its frame. */
#pragma once

#include <stdio.h>

#include "emulator.h"

/* Queues a press of the keys in this bit mask. False if the queue is full. */
bool finger_press(uint16_t keys, unsigned milliseconds);
uint16_t finger_contacts(void);
/* Takes every byte that the board sends, with the time when it is all on the wire. */
void finger_watch_serial(uint8_t byte, uint64_t sent_at_us);
void finger_print_status(FILE *out);
