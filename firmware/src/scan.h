/* What one look at one reader found. */
#pragma once

#include <stdint.h>

#define UID_BYTES 8
#define MOST_TAGS 30

enum scan_status { SCAN_COMPLETE, SCAN_INCOMPLETE, SCAN_NO_READER, SCAN_FAULT };

struct scan {
    uint8_t seat, status, count;
    uint8_t uids[MOST_TAGS][UID_BYTES]; /* low byte first, as a tag sends it */
};
