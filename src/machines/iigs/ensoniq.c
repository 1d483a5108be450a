#include "machines/iigs/ensoniq.h"

#include "base/memory.h"

enum {
    PITCH_LOW = 0x00,
    PITCH_HIGH = 0x20,
    VOLUME = 0x40,
    SAMPLE = 0x60,
    PAGE = 0x80,
    CONTROL = 0xA0,
    SIZE = 0xC0,
    INTERRUPT = 0xE0,
    ENABLE = 0xE1
};
enum { HALT = 0x01, MODE = 0x06, ONE_SHOT = 0x02, SWAP = 0x06, WANTS_INTERRUPT = 0x08, ODD_CHANNEL = 0x10 };
enum { PORT_CONTROL, PORT_DATA, PORT_LOW, PORT_HIGH };
enum { TO_MEMORY = 0x40, AUTO_INCREMENT = 0x20, MASTER_VOLUME = 0x0F };
enum { TICKS_AN_OSCILLATOR = 16 };

void bs_ensoniq_reset(bs_ensoniq *chip) {
    memset(&chip->registers[CONTROL], HALT, ENSONIQ_OSCILLATORS);
    chip->registers[ENABLE] = 0;
}

// Bit 7 is clear while one is waiting, and reading takes the lowest.
static uint8_t take_interrupt(bs_ensoniq *chip) {
    for (int n = 0; n < ENSONIQ_OSCILLATORS; n++)
        if (chip->interrupts >> n & 1) {
            chip->interrupts &= ~(1u << n);
            return (uint8_t)(0x41 | n << 1);
        }
    return 0xFF;
}

uint8_t bs_ensoniq_read(bs_ensoniq *chip, unsigned port) {
    if (port != PORT_DATA)
        return (uint8_t)(port == PORT_CONTROL ? chip->control : chip->address >> (port == PORT_HIGH ? 8 : 0));
    uint8_t earlier = chip->latched,
            number = (uint8_t)chip->address; // a read gives what the last one fetched
    chip->latched = chip->control & TO_MEMORY ? chip->memory[chip->address]
                    : number == INTERRUPT     ? take_interrupt(chip)
                                              : chip->registers[number];
    if (chip->control & AUTO_INCREMENT)
        chip->address++;
    return earlier;
}

static void write_data(bs_ensoniq *chip, uint8_t value) {
    uint8_t number = (uint8_t)chip->address;
    if (chip->control & TO_MEMORY) {
        chip->memory[chip->address] = value;
    } else {
        if (number >= CONTROL && number < SIZE && chip->registers[number] & HALT && !(value & HALT))
            chip->phase[number - CONTROL] = 0;
        chip->registers[number] = value;
    }
    if (chip->control & AUTO_INCREMENT)
        chip->address++;
}

void bs_ensoniq_write(bs_ensoniq *chip, unsigned port, uint8_t value) {
    switch (port) {
    case PORT_CONTROL: chip->control = value & 0x7F; break;
    case PORT_DATA: write_data(chip, value); break;
    case PORT_LOW: chip->address = (uint16_t)((chip->address & 0xFF00) | value); break;
    default: chip->address = (uint16_t)((chip->address & 0xFF) | value << 8); break;
    }
}

static void end_wave(bs_ensoniq *chip, int n, bool met_zero) {
    uint8_t *control = &chip->registers[CONTROL + n];
    if (*control & WANTS_INTERRUPT)
        chip->interrupts |= 1u << n;
    if (met_zero || *control & ONE_SHOT)
        *control |= HALT;
    if ((*control & MODE) == SWAP) {
        chip->registers[CONTROL + (n ^ 1)] &= (uint8_t)~HALT;
        chip->phase[n ^ 1] = 0;
    }
}

static int32_t step_oscillator(bs_ensoniq *chip, int n) {
    uint8_t *registers = &chip->registers[n];
    unsigned size = registers[SIZE] >> 3 & 7, resolution = registers[SIZE] & 7;
    uint32_t length = 0x100u << size, turn = 1u << (17 + resolution);
    uint32_t index = chip->phase[n] >> (9 + resolution - size) & (length - 1);
    uint8_t sample = registers[SAMPLE] =
        chip->memory[((uint32_t)registers[PAGE] << 8 & ~(length - 1)) | index];
    chip->phase[n] += (uint32_t)registers[PITCH_HIGH] << 8 | registers[PITCH_LOW];
    if (!sample || chip->phase[n] >= turn)
        end_wave(chip, n, !sample);
    chip->phase[n] &= turn - 1;
    return sample ? (sample - 0x80) * registers[VOLUME] : 0;
}

// The chip visits its enabled oscillators in turn, and then rests for two turns.
int16_t bs_ensoniq_sample(bs_ensoniq *chip, uint64_t ticks) {
    int enabled = (chip->registers[ENABLE] >> 1 & 0x1F) + 1;
    int64_t period = (enabled + 2) * TICKS_AN_OSCILLATOR;
    for (; chip->next_scan <= ticks; chip->next_scan += (uint64_t)period) {
        chip->previous_level = chip->level;
        chip->level = 0;
        for (int n = 0; n < enabled; n++) {
            uint8_t control = chip->registers[CONTROL + n];
            if (control & HALT)
                continue;
            int32_t output = step_oscillator(chip, n);
            if (chip->heard != (control & ODD_CHANNEL ? ENSONIQ_RIGHT : ENSONIQ_LEFT))
                chip->level += output;
        }
    }
    int64_t ahead = BS_MIN((int64_t)(chip->next_scan - ticks), period);
    int64_t level = (chip->level + (chip->previous_level - chip->level) * ahead / period) *
                    (chip->control & MASTER_VOLUME) / 45;
    return (int16_t)BS_MAX(INT16_MIN, BS_MIN(level, INT16_MAX));
}
