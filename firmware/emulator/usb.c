#include "usb.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <stdlib.h>
#include <unistd.h>

#include <avr_uart.h>
#include <sim_io.h>

#include "finger.h"
#include "host_rate.h"

#define BITS_A_BYTE 10
#define BYTES_A_PUMP 16 /* fewer than the wire carries between pumps */
enum { UCSR0A = 0xC0, UBRR0L = 0xC4, U2X = 0x02 };

static int master = -1;
static char name[64];
static bool open_at_host;
static uint8_t outgoing[256];
static unsigned outgoing_length, swallowed;

static avr_irq_t *uart_irq(int which)
{
    return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), which);
}

static unsigned board_rate(void)
{
    return CYCLES_PER_US * 1000000 / (avr->data[UCSR0A] & U2X ? 8 : 16) / (avr->data[UBRR0L] + 1u);
}

/* Bytes that are sent at one rate and read at another come out as rubbish. */
static void garble_at_the_wrong_rate(uint8_t *bytes, size_t count)
{
    if (count && host_rate(master) != board_rate()) {
        while (count--)
            bytes[count] = (uint8_t)rand();
    }
}

static void board_sent(avr_irq_t *irq, uint32_t byte, void *unused)
{
    finger_watch_serial((uint8_t)byte, now_us() + BITS_A_BYTE * 1000000 / board_rate());
    if (outgoing_length < sizeof outgoing)
        outgoing[outgoing_length++] = (uint8_t)byte;
}

void usb_connect_uart(void)
{
    uint32_t flags = 0; /* neither print what is sent nor sleep when polled */

    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
    avr_irq_register_notify(uart_irq(UART_IRQ_OUTPUT), board_sent, NULL);
}

void usb_plug(void)
{
    struct termios raw = {0};
    int slave;

    usb_unplug();
    cfmakeraw(&raw);
    raw.c_cflag |= CREAD | B38400;
    if (openpty(&master, &slave, name, &raw, NULL) < 0) {
        perror("openpty");
        exit(2);
    }
    close(slave);
    fcntl(master, F_SETFL, O_NONBLOCK);
}

void usb_unplug(void)
{
    if (master >= 0)
        close(master);
    master = -1;
    name[0] = '\0';
    open_at_host = false;
}

const char *usb_port(void)
{
    return name;
}

bool usb_just_opened(void)
{
    struct pollfd port = {.fd = master};
    const bool was_open = open_at_host;

    open_at_host = master >= 0 && poll(&port, 1, 0) == 0;
    return open_at_host && !was_open;
}

void usb_pump(bool bootloader_running)
{
    uint8_t incoming[BYTES_A_PUMP];
    const ssize_t count = open_at_host ? read(master, incoming, sizeof incoming) : 0;

    garble_at_the_wrong_rate(incoming, count > 0 ? (size_t)count : 0);
    garble_at_the_wrong_rate(outgoing, open_at_host ? outgoing_length : 0);
    for (ssize_t i = 0; i < count; i++) {
        if (bootloader_running)
            swallowed++;
        else
            avr_raise_irq(uart_irq(UART_IRQ_INPUT), incoming[i]);
    }
    /* What a host is too slow to take is lost, as on the real chip. */
    if (open_at_host && outgoing_length)
        (void)!write(master, outgoing, outgoing_length);
    outgoing_length = 0;
}

unsigned usb_bytes_swallowed(void)
{
    return swallowed;
}
