PORT ?= /dev/ttyACM0

WARNINGS := -std=gnu11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Werror
AVR_FLAGS := -mmcu=atmega2560 -DF_CPU=16000000UL -Os -flto $(WARNINGS)
PC_FLAGS := -O2 -g $(WARNINGS) -Wno-unused-parameter
SIMAVR = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags --libs simavr))
HEADERS := $(wildcard src/*.h)

.PHONY: all flash test emulator clean

all: build/panel.hex

flash: build/panel.hex
	avrdude -p atmega2560 -c wiring -P $(PORT) -b 115200 -D -U flash:w:$<:i

emulator: build/panel.hex build/emulator

test:
	@$(MAKE) --silent -C .. setup-test
	@$(MAKE) --silent emulator build/parse-frames
	cd .. && .venv/bin/pytest tests/panel --numprocesses 4 $(ARGS)

clean:
	rm -rf build

build/panel.elf: $(wildcard src/*.c) $(HEADERS) Makefile | build
	avr-gcc $(AVR_FLAGS) $(filter %.c,$^) -o $@
	avr-size $@

build/panel.hex: build/panel.elf
	avr-objcopy -O ihex -j .text -j .data $< $@

build/emulator: $(wildcard emulator/*.[ch]) src/frame.c $(HEADERS) Makefile | build
	$(CC) $(PC_FLAGS) -flto $(filter %.c,$^) $(SIMAVR) -lutil -o $@

build/parse-frames: tests/parse_frames.c src/frame.c src/link.c $(HEADERS) Makefile | build
	$(CC) $(PC_FLAGS) -fsanitize=address,undefined -fno-sanitize-recover=all $(filter %.c,$^) -o $@

build:
	mkdir -p $@
