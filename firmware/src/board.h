/* The Mega 2560's pins. Seats count from 0 everywhere in the firmware. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define SEAT_COUNT 10
#define KEY_ROWS 4
#define KEY_COLUMNS 4

void board_init(void);

void board_select_reader(uint8_t seat, bool selected);
void board_hold_reader_in_reset(uint8_t seat, bool held);
bool board_reader_busy(uint8_t seat);
/* Swaps `byte` for the reader's. False if the transfer never finished. */
bool board_spi_exchange(uint8_t *byte);

void board_light_lamps(uint16_t seats);
void board_drive_key_row(uint8_t row);
uint8_t board_key_columns_down(void);
