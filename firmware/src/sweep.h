/* Visiting the readers in turn, with one field on at a time, and reporting what they hold. */
#pragma once

void sweep_next_reader(void);
