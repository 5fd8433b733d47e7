/* Apart from usb.c, as the kernel's termios2 cannot be included beside the C library's termios. */
#pragma once

/* The baud rate that the host has set on a pseudo-terminal. */
unsigned host_rate(int terminal);
