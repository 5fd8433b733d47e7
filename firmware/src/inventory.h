/* ISO 15693 anticollision: every tag on the chosen reader, whose field must be on. */
#pragma once

#include <stdbool.h>

#include "scan.h"

/* Adds the tags to `scan`. False if there may be more. */
bool inventory_take(struct scan *scan);
