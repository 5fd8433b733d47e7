/* Runs the real .hex under simavr. firmware/README.md lists the commands on standard input. */
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <sim_hex.h>
#include <sim_io.h>

#include "finger.h"
#include "reader.h"
#include "usb.h"
#include "wiring.h"

#define SLICE_US 1000
#define BOOTLOADER_US 500000
#define RAM_START 0x200
#define PAINT 0xA5
enum { MCUSR = 0x54, TIMSK1 = 0x6F };

static FILE *replies;
static unsigned boots, bootloader_slices;
static bool just_reset;

static const char *const fault_names[FAULT_COUNT] = {
    "none", "busy-high", "busy-low", "no-version", "no-end", "noise",
    "overheated", "pulled", "wedged", "short", "long", "missed", "deaf",
};

static void on_reset(avr_io_t *unused)
{
    boots++;
    just_reset = true;
    wiring_reset();
}

static void press_reset(void)
{
    avr_reset(avr);
    bootloader_slices = BOOTLOADER_US / SLICE_US;
}

/* RAM is painted at the start. The longest run still painted lies between data and stack. */
static unsigned ram_used(void)
{
    unsigned run = 0, longest = 0;

    for (unsigned address = RAM_START; address <= avr->ramend; address++) {
        run = avr->data[address] == PAINT ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    return avr->ramend + 1u - RAM_START - longest;
}

static void print_status(void)
{
    fprintf(replies, "{\"port\": \"%s\", \"us\": %" PRIu64 ", \"lamps\": %u, \"boots\": %u, ",
            usb_port(), now_us(), wiring_lit_lamps(), boots);
    fprintf(replies, "\"swallowed\": %u, \"ram\": %u, ", usb_bytes_swallowed(), ram_used());
    finger_print_status(replies);
    for (unsigned seat = 0; seat < READER_COUNT; seat++) {
        const struct reader *reader = &readers[seat];

        fprintf(replies, "%s{\"fault\": \"%s\", \"resets\": %u, \"scans\": %u, ",
                seat ? ", " : ", \"readers\": [", fault_names[reader->fault], reader->resets,
                reader->scans);
        fprintf(replies, "\"scan_us\": %" PRIu64 ", \"revisit_us\": %" PRIu64 "}",
                reader->scan_us, reader->revisit_us);
    }
    fputs("]}\n", replies);
}

static const char *next_word(void)
{
    const char *word = strtok(NULL, " \r\n");

    return word ? word : "";
}

static bool change_reader(const char *verb)
{
    const unsigned long seat = strtoul(next_word(), NULL, 10);
    const char *word = next_word();

    if (seat < 1 || seat > READER_COUNT)
        return false;

    struct reader *reader = &readers[seat - 1];

    if (strcmp(verb, "tags") == 0) {
        for (reader->tag_count = 0; *word && reader->tag_count < MOST_MODEL_TAGS;
             word = next_word())
            reader->tags[reader->tag_count++] = strtoull(word, NULL, 16);
        return !*word;
    }
    if (strcmp(verb, "radio") == 0) {
        reader->drowning_gap = (unsigned)strtoul(word, NULL, 10);
        reader->ghost_percent = (unsigned)strtoul(next_word(), NULL, 10);
        reader->blank_collision_percent = (unsigned)strtoul(next_word(), NULL, 10);
        return true;
    }
    for (enum fault fault = 0; fault < FAULT_COUNT; fault++) {
        if (strcmp(word, fault_names[fault]) == 0) {
            reader->fault = fault;
            return true;
        }
    }
    return false;
}

static bool obey(char *line)
{
    const char *verb = strtok(line, " \r\n");

    if (!verb || strcmp(verb, "status") == 0)
        return true;
    if (strcmp(verb, "tags") == 0 || strcmp(verb, "fault") == 0 || strcmp(verb, "radio") == 0)
        return change_reader(verb);
    if (strcmp(verb, "press") == 0) {
        const uint16_t keys = (uint16_t)strtoul(next_word(), NULL, 16);

        return finger_press(keys, (unsigned)strtoul(next_word(), NULL, 10));
    }
    if (strcmp(verb, "hang") == 0)
        avr->data[TIMSK1] = 0;
    else if (strcmp(verb, "reset") == 0)
        press_reset();
    else if (strcmp(verb, "unplug") == 0)
        usb_unplug();
    else if (strcmp(verb, "plug") == 0)
        usb_plug();
    else
        return false;
    return true;
}

static void take_command(void)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    char line[2048];

    if (poll(&input, 1, 0) <= 0)
        return;
    if (!fgets(line, sizeof line, stdin))
        exit(0);
    if (obey(line))
        print_status();
    else
        fputs("{\"error\": \"not a command; see firmware/README.md\"}\n", replies);
    fflush(replies);
}

static void run_slice(void)
{
    const avr_cycle_count_t end = avr->cycle + SLICE_US * CYCLES_PER_US;

    avr->run_cycle_limit = SLICE_US * CYCLES_PER_US;
    while (avr->cycle < end) {
        /* The Mega's bootloader clears the cause of a reset before the firmware can see it. */
        if (just_reset)
            avr->data[MCUSR] = 0;
        just_reset = false;

        const int state = avr_run(avr);

        if (state == cpu_Done || state == cpu_Crashed)
            violation("the processor stopped");
    }
}

/* The host's time-outs are in real time, so the board must not run ahead of it. */
static void keep_pace(uint64_t emulated_us)
{
    static uint64_t due_us;
    struct timespec clock;

    clock_gettime(CLOCK_MONOTONIC, &clock);

    const uint64_t real_us = (uint64_t)clock.tv_sec * 1000000 + (uint64_t)clock.tv_nsec / 1000;

    due_us = (due_us + 10 * SLICE_US < real_us ? real_us : due_us) + emulated_us;
    if (due_us > real_us + SLICE_US)
        usleep((useconds_t)(due_us - real_us));
}

static void skip_sleep(avr_t *mcu, avr_cycle_count_t cycles)
{
}

static void load(const char *path)
{
    static avr_io_t reset_watcher = {.kind = "wiring", .reset = on_reset};
    uint32_t size, start;
    uint8_t *code = read_ihex_file(path, &size, &start);

    if (!code)
        exit(2);
    avr = avr_make_mcu_by_name("atmega2560");
    avr_init(avr);
    avr->frequency = CYCLES_PER_US * 1000000;
    avr->sleep = skip_sleep;
    avr_loadcode(avr, code, size, start);
    free(code);
    memset(avr->data + RAM_START, PAINT, avr->ramend + 1u - RAM_START);
    avr_register_io(avr, &reset_watcher);
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fputs("Usage: emulator panel.hex\n", stderr);
        return 2;
    }
    /* simavr prints to standard output, which is kept for replies. */
    replies = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdin, NULL, _IONBF, 0);
    load(arguments[1]);
    wiring_connect();
    usb_connect_uart();
    usb_plug();
    for (;;) {
        const uint64_t began_us = now_us();
        const bool in_bootloader = bootloader_slices > 0;

        if (in_bootloader)
            bootloader_slices--;
        else
            run_slice();
        keep_pace(in_bootloader ? SLICE_US : now_us() - began_us);
        usb_pump(in_bootloader);
        if (usb_just_opened())
            press_reset();
        take_command();
    }
}
