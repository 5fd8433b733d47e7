#include "keypad.h"

#include <util/atomic.h>

#include "board.h"

#define KEY_COUNT (KEY_ROWS * KEY_COLUMNS)
#define SCAN_MS KEY_ROWS
#define DEBOUNCE_SCANS 4
#define HOLD_SCANS (700 / SCAN_MS)
#define MOST_KEYS_DOWN 2 /* with no diodes, three keys can make a fourth seem down */
#define QUEUE_SIZE 64
#define NO_KEY 0xFF

static volatile uint8_t queue[QUEUE_SIZE], queued, taken;
static volatile bool overflowed;

static uint16_t down;
static uint8_t scans_changed[KEY_COUNT];
static uint8_t newest = NO_KEY, scans_held;
static bool jammed;

static void enqueue(uint8_t event)
{
    if ((uint8_t)(queued - taken) == QUEUE_SIZE)
        overflowed = true;
    else
        queue[queued++ % QUEUE_SIZE] = event;
}

static void changed(uint8_t key, bool pressed)
{
    if (pressed && !jammed) {
        enqueue(key);
        newest = key;
        scans_held = 0;
    } else if (key == newest) {
        newest = NO_KEY;
    }
}

static void debounce(uint16_t contacts)
{
    uint16_t bit = 1;

    /* A hand or a rack laid on the pad presses nothing more until it has been lifted. */
    if (__builtin_popcount(contacts) > MOST_KEYS_DOWN)
        jammed = true;
    for (uint8_t key = 0; key < KEY_COUNT; key++, bit <<= 1) {
        if (!((contacts ^ down) & bit)) {
            scans_changed[key] = 0;
        } else if (++scans_changed[key] == DEBOUNCE_SCANS) {
            scans_changed[key] = 0;
            down ^= bit;
            changed(key, down & bit);
        }
    }
    if (!contacts && !down)
        jammed = false;
    if (newest != NO_KEY && !jammed && ++scans_held == HOLD_SCANS) {
        enqueue(newest | KEY_HELD);
        newest = NO_KEY;
    }
}

/* Each row is read a millisecond after it was driven, which lets a long lead settle. */
void keypad_scan_row(void)
{
    static uint16_t contacts;
    static uint8_t row;

    contacts |= (uint16_t)board_key_columns_down() << (row * KEY_COLUMNS);
    row = (uint8_t)(row + 1) % KEY_ROWS;
    board_drive_key_row(row);
    if (row == 0) {
        debounce(contacts);
        contacts = 0;
    }
}

bool keypad_peek(uint8_t *event)
{
    if (queued == taken)
        return false;
    *event = queue[taken % QUEUE_SIZE];
    return true;
}

void keypad_drop(void)
{
    taken++;
}

bool keypad_overflowed(void)
{
    return overflowed;
}

void keypad_clear(void)
{
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        taken = queued;
        overflowed = false;
    }
}
