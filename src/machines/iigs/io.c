// The keyboard, game port, beam counters and interrupts, after the Apple IIGS Hardware Reference.
#include "machines/iigs/state.h"
#include "machines/iigs/video.h"

enum {
    KEY = 0x00,
    KEY_TAKEN = 0x10,
    BLANKING = 0x19,
    VIDEO_INTERRUPTS = 0x23,
    MODIFIERS = 0x25,
    NEW_VIDEO = 0x29,
    VERTICAL_COUNT = 0x2E,
    HORIZONTAL_COUNT = 0x2F,
    CLEAR_VIDEO_INTERRUPTS = 0x32,
    BORDER = 0x34,
    SOUND = 0x3C,
    INTERRUPT_ENABLE = 0x41,
    INTERRUPT_FLAGS = 0x46,
    CLEAR_INTERRUPTS = 0x47,
    BUTTON_0 = 0x61,
    BUTTON_1 = 0x62,
    PADDLE_0 = 0x64,
    PADDLE_1 = 0x65,
    PADDLE_2 = 0x66,
    PADDLE_3 = 0x67,
    START_PADDLES = 0x70,
};
enum { BLANKING_INTERRUPT = 0x08, QUARTER_SECOND_INTERRUPT = 0x10 };
enum { LINE_ENABLED = 0x02, SECOND_ENABLED = 0x04, LINE_PENDING = 0x20, SECOND_PENDING = 0x40 };
enum { FIRST_BLANK_LINE = 192, PADDLE_STEP_TICKS = 155 };

static bool is_ordinary(int key) {
    return key <= BS_KEY_DOWN;
}

static int code_of(const bs_input *input, int key) {
    switch (key) {
    case BS_KEY_LEFT: return 0x08;
    case BS_KEY_RIGHT: return 0x15;
    case BS_KEY_UP: return 0x0B;
    case BS_KEY_DOWN: return 0x0A;
    case BS_KEY_BACKSPACE: return 0x7F;
    default:
        return input->held[BS_KEY_CONTROL] && key >= 'a' && key <= 'z'
                   ? key & 0x1F
                   : bs_key_character(key, input->held[BS_KEY_SHIFT]);
    }
}

// Only the latest ordinary key can be seen.
void bs_iigs_set_input(iigs_machine *iigs, const bs_input *input) {
    for (int key = 0; is_ordinary(key); key++)
        if (input->held[key] && !iigs->io.input.held[key])
            iigs->io.key = (uint8_t)(0x80 | code_of(input, key));
    iigs->io.input = *input;
}

static uint8_t top_bit(bool set) {
    return set ? 0x80 : 0;
}

static uint8_t take_key(iigs_io *io) {
    io->key &= 0x7F;
    return io->key | top_bit(memchr(io->input.held, true, BS_KEY_DOWN + 1));
}

static uint8_t paddle(const iigs_machine *iigs, int toward_0, int toward_255) {
    const bool *held = iigs->io.input.held;
    uint64_t position = held[toward_0] ? 0 : held[toward_255] ? 255 : 128;
    return top_bit(iigs->bus->ticks - iigs->io.paddles_started < position * PADDLE_STEP_TICKS);
}

// The count runs from $100 at the top of the picture to $1FF, and then from $FA.
static unsigned vertical_count(const iigs_machine *iigs) {
    unsigned line = (unsigned)(iigs->bus->ticks / IIGS_LINE_TICKS % IIGS_LINES);
    return line < 0x100 ? 0x100 + line : line - 6;
}

// One cycle of 0, then $40 to $7F.
static unsigned horizontal_count(const iigs_machine *iigs) {
    unsigned cycle = (unsigned)BS_MIN(iigs->bus->ticks % IIGS_LINE_TICKS / 14, 64);
    return cycle ? 0x3F + cycle : 0;
}

static bool video_wants_interrupt(const iigs_io *io) {
    return io->video_interrupts & io->video_interrupts >> 4 & (LINE_ENABLED | SECOND_ENABLED);
}

void bs_iigs_update_interrupt(iigs_machine *iigs) {
    iigs->bus->cpu.irq =
        video_wants_interrupt(&iigs->io) || iigs->io.pending & iigs->io.enabled || iigs->ensoniq.interrupts;
}

static uint8_t read_port(iigs_machine *iigs, uint8_t port) {
    iigs_io *io = &iigs->io;
    const bool *held = io->input.held;
    switch (port) {
    case KEY: return io->key;
    case KEY_TAKEN: return take_key(io);
    case MODIFIERS:
        return (uint8_t)(held[BS_KEY_SHIFT] | held[BS_KEY_CONTROL] << 1 | held[BS_KEY_ALT] << 6 |
                         held[BS_KEY_COMMAND] << 7);
    case BUTTON_0:
        return top_bit(held[BS_KEY_COMMAND] || held[BS_PAD_A] || held[BS_PAD_X] || held[BS_PAD_START]);
    case BUTTON_1: return top_bit(held[BS_KEY_ALT] || held[BS_PAD_B] || held[BS_PAD_Y]);
    case PADDLE_0: return paddle(iigs, BS_PAD_LEFT, BS_PAD_RIGHT);
    case PADDLE_1: return paddle(iigs, BS_PAD_UP, BS_PAD_DOWN);
    case PADDLE_2:
    case PADDLE_3: return 0x80; // nothing plugged in
    case START_PADDLES: io->paddles_started = iigs->bus->ticks; return 0;
    case BLANKING: return top_bit(iigs->bus->ticks / IIGS_LINE_TICKS % IIGS_LINES >= FIRST_BLANK_LINE);
    case VERTICAL_COUNT:
    case HORIZONTAL_COUNT: // reading either also clears the line interrupt
        io->video_interrupts &= (uint8_t)~LINE_PENDING;
        return (uint8_t)(port == VERTICAL_COUNT ? vertical_count(iigs) >> 1
                                                : vertical_count(iigs) << 7 | horizontal_count(iigs));
    case VIDEO_INTERRUPTS: return io->video_interrupts | top_bit(video_wants_interrupt(io));
    case NEW_VIDEO: return io->new_video;
    case BORDER: return io->border;
    case INTERRUPT_ENABLE: return io->enabled;
    case INTERRUPT_FLAGS: return io->pending | iigs->bus->cpu.irq;
    case CLEAR_INTERRUPTS: io->pending = 0; return 0;
    default: return (port & ~3) == SOUND ? bs_ensoniq_read(&iigs->ensoniq, port & 3) : 0;
    }
}

uint8_t bs_iigs_read_io(iigs_machine *iigs, uint8_t port) {
    uint8_t value = read_port(iigs, port);
    if (!iigs->machine.meter.marked &&
        (port == BLANKING || port == VERTICAL_COUNT || port == HORIZONTAL_COUNT))
        bs_meter_poll(&iigs->machine.meter, iigs->bus->ticks);
    bs_iigs_update_interrupt(iigs);
    return value;
}

void bs_iigs_write_io(iigs_machine *iigs, uint8_t port, uint8_t value) {
    iigs_io *io = &iigs->io;
    switch (port) {
    case KEY_TAKEN:
    case START_PADDLES:
    case CLEAR_INTERRUPTS: read_port(iigs, port); break;
    case VIDEO_INTERRUPTS:
        io->video_interrupts =
            (uint8_t)((io->video_interrupts & 0xF0) | (value & (LINE_ENABLED | SECOND_ENABLED)));
        break;
    case CLEAR_VIDEO_INTERRUPTS:
        io->video_interrupts &= value | (uint8_t) ~(LINE_PENDING | SECOND_PENDING);
        break;
    case NEW_VIDEO:
        io->new_video = value;
        iigs->bus->interleaved = !(value & (IIGS_SUPER_HI_RES | IIGS_LINEAR_SCREEN));
        break;
    case BORDER: io->border = value; break;
    case INTERRUPT_ENABLE: io->enabled = value & (BLANKING_INTERRUPT | QUARTER_SECOND_INTERRUPT); break;
    default:
        if ((port & ~3) == SOUND)
            bs_ensoniq_write(&iigs->ensoniq, port & 3, value);
    }
    bs_iigs_update_interrupt(iigs);
}

void bs_iigs_begin_line(iigs_machine *iigs, int line) {
    iigs_io *io = &iigs->io;
    uint64_t frame = iigs->lines / IIGS_LINES;
    if (line < IIGS_HEIGHT && io->new_video & IIGS_SUPER_HI_RES &&
        iigs->bus->slow[IIGS_BANK + IIGS_LINE_CONTROL + line] & IIGS_LINE_INTERRUPTS)
        io->video_interrupts |= LINE_PENDING;
    if (line == FIRST_BLANK_LINE) {
        io->pending |= io->enabled & (BLANKING_INTERRUPT | (frame % 16 ? 0 : QUARTER_SECOND_INTERRUPT));
        io->video_interrupts |= frame % 60 || !(io->video_interrupts & SECOND_ENABLED) ? 0 : SECOND_PENDING;
    }
    bs_iigs_update_interrupt(iigs);
}
