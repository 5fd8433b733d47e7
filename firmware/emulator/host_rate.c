#include "host_rate.h"

#include <asm/termbits.h>
#include <sys/ioctl.h>

unsigned host_rate(int terminal)
{
    struct termios2 settings = {0};

    ioctl(terminal, TCGETS2, &settings);
    return settings.c_ospeed;
}
