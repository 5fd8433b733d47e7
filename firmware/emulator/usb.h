/* The Mega's USB serial chip, as a pseudo-terminal. */
#pragma once

#include "emulator.h"

void usb_connect_uart(void);
/* Plugging in again gives another name, as it does when the old port is still held open. */
void usb_plug(void);
void usb_unplug(void);
/* Empty while unplugged. */
const char *usb_port(void);
/* True once each time a host opens the port. A real one pulses DTR then; a pty has none. */
bool usb_just_opened(void);
/* Moves bytes both ways. Those that come while the bootloader runs are lost, and counted. */
void usb_pump(bool bootloader_running);
unsigned usb_bytes_swallowed(void);
