#include "support/kit_game.h"

#include "support/support.h"

#include <math.h>

// As the 68000 lays them out.
enum { MACHINE_DEPTH = 32, POINTER = 4, RECORD_BYTES = 12, HEAP_FREE = 0x46524545 };
enum { CRAFT_X = 0, CRAFT_Y = 4, CRAFT_DX = 8, CRAFT_DY = 12, FEET_X = 20, FEET_Y = 34 };

static int32_t value_at(const guest *game, uint32_t address, int size) {
    uint32_t value = 0;
    for (uint32_t i = 0; i < (uint32_t)size; i++)
        value = value << 8 | game->machine->type->peek(game->machine, address + i);
    return size == 2 ? (int16_t)value : (int32_t)value;
}

int32_t game_value(const guest *game, const char *symbol, size_t offset, int size) {
    return value_at(game, guest_address(game, symbol) + (uint32_t)offset, size);
}

const char *game_text(const guest *game, const char *symbol) {
    char found[80] = "";
    uint32_t address = (uint32_t)game_value(game, symbol, 0, POINTER);
    for (uint32_t i = 0;
         address && i + 1 < sizeof found && (found[i] = (char)value_at(game, address + i, 1));)
        i++;
    return text("%s", found);
}

double loading_seconds(guest *game, const char *key) {
    bs_input input = {0};
    if (*key)
        input.held[bs_key_named(key)] = true;
    double seconds = 0;
    bs_diagnostics warnings = {0};
    do {
        assert_true(bs_run_frame(game->machine, &input, &warnings) && seconds < 100);
        seconds += game->machine->seconds;
    } while (game->machine->loading);
    bs_diagnostics_free(&warnings);
    return seconds;
}

const char *game_screen(const guest *game) {
    static char place[BS_PLACE_SIZE];
    size_t depth = (size_t)game_value(game, "screens", MACHINE_DEPTH, 2);
    return bs_name_place(&game->machine->symbols,
                         (uint32_t)game_value(game, "screens", (depth - 1) * POINTER, POINTER), place);
}

bool is_on_screen(const guest *game, const char *name) {
    return strcmp(game_screen(game), name) == 0;
}

bool is_between_screens(const guest *game) {
    return is_on_screen(game, "game") || is_on_screen(game, "result") || is_on_screen(game, "mission");
}

void wait_for_screen(guest *game, const char *name) {
    for (int frames = 0; !frames || !is_on_screen(game, name); frames++) {
        if (frames > 4000)
            fail_msg("the screen is \"%s\", and \"%s\" does not come", game_screen(game), name);
        hold(game, 1, "");
    }
    hold(game, 1, ""); // in which it is drawn
}

bool heap_is_whole(const guest *game) {
    uint32_t start = (uint32_t)game_value(game, "kit_memory", 0, POINTER),
             end = (uint32_t)game_value(game, "kit_memory", POINTER, POINTER);
    return (uint32_t)value_at(game, start, 4) == end - start && value_at(game, start + 4, 4) == HEAP_FREE;
}

bool is_sounding(const guest *game) {
    BS_EACH(const int16_t, sample, game->machine->sound)
        if (*sample)
            return true;
    return false;
}

void play_replay(guest *game, const char *name, frame_check *each_frame, void *context) {
    bs_replay replay = read_replay(name);
    for (const bs_input *input; (input = bs_replay_input(&replay)); bs_replay_advance(&replay)) {
        play_frame(game, input);
        if (each_frame)
            each_frame(game, context);
    }
    free(replay.steps.at);
}

static void assert_same_screen(const guest *expected, const guest *actual, const char *name) {
    const bs_picture *first = &expected->machine->screen, *second = &actual->machine->screen;
    if (memcmp(first->pixels, second->pixels, bs_picture_pixels(first) * sizeof *first->pixels) != 0)
        assert_same_picture(first, second, text("%s-%d", name, (int)expected->machine->statistics.frames), 0);
}

typedef struct {
    guest other, redrawn;
    bs_buffer screens;
    const char *last;
    bool redraws;
    frame_check *each_frame;
    void *context;
} comparison;

static void compare_frame(guest *game, void *context) {
    comparison *with = context;
    with->each_frame(game, with->context);
    bs_input input = game->recorded.steps.at[game->recorded.steps.count - 1].input;
    play_frame(&with->other, &input);
    assert_same_screen(game, &with->other, "other-speed");
    if (with->redraws) {
        input.held['r'] = true;
        play_frame(&with->redrawn, &input);
        assert_same_screen(game, &with->redrawn, "redrawn");
    }
    if (!is_between_screens(game) && !is_on_screen(game, with->last)) {
        with->last = text("%s", game_screen(game));
        bs_buffer_printf(&with->screens, "%s%s", with->screens.size ? " " : "", with->last);
    }
}

const char *check_replay(const char *image, const char *name, bool redraws, frame_check *each_frame,
                         void *context) {
    guest game = start_guest(image, "speed=300000");
    comparison with = {
        start_guest(image, text("speed=%d quirks noise=3 clock=8639000", is_soaking() ? 3000000 : 456789)),
        start_guest(image, "speed=600000"),
        .last = "",
        .redraws = redraws,
        each_frame,
        context};
    play_replay(&game, name, compare_frame, &with);
    const bs_statistics *run = &game.machine->statistics;
    assert_in_range(run->most_work, 500, 2500);
    assert_true(!redraws || with.redrawn.machine->statistics.total_work > 2 * run->total_work);
    assert_int_equal(run->late_frames + with.other.machine->statistics.late_frames, 0);
    const char *screens = text("%s", bs_buffer_text(&with.screens));
    bs_buffer_free(&with.screens);
    stop_guest(&game);
    stop_guest(&with.other);
    stop_guest(&with.redrawn);
    return screens;
}

// The assembler marks an object with the least processor that can run it, and the linker keeps the greatest.
void assert_only_68000(const char *image) {
    char *elf = bs_path_with_extension(image, ".elf");
    assert_contains(succeed("m68k-linux-gnu-readelf -h '%s' | grep Flags", elf), "0x1000000, m68000");
    free(elf);
}

void save_bmp(const char *path, const bs_picture *picture, int bits, bool odd) {
    uint32_t colours = bits <= 8 ? 1u << bits : 0, start = 54 + 4 * colours + odd;
    size_t row_bytes = (size_t)(picture->width * bits + 31) / 32 * 4;
    const uint32_t header[] = {
        0, 0, start, 40, (uint32_t)picture->width, (uint32_t)picture->height, (uint32_t)bits << 16 | 1};
    bs_buffer out = {0};
    bs_buffer_printf(&out, "BM");
    for (size_t i = 0; i < BS_COUNT(header); i++)
        bs_buffer_add_le(&out, header[i], 4);
    bs_buffer_extend(&out, start - out.size + row_bytes * (size_t)picture->height);
    for (int i = 0; i < picture->width * picture->height; i++) {
        uint8_t *row = out.data + start + row_bytes * (size_t)(picture->height - 1 - i / picture->width);
        int bit = i % picture->width * bits;
        uint8_t *colour = colours ? out.data + 54 + 4 * picture->indices[i] : row + bit / 8;
        for (int channel = 0; channel < 3; channel++)
            colour[channel] = (uint8_t)(picture->pixels[i] >> 8 * channel);
        if (colours)
            row[bit / 8] |= (uint8_t)(picture->indices[i] << (8 - bits - bit % 8));
    }
    write_file(path, out.data, out.size);
    bs_buffer_free(&out);
}

void read_show(const guest *game, show_state *show) {
    uint32_t base = guest_address(game, "show"), words = offsetof(show_state, returns) + sizeof show->returns;
    uint32_t items = base + words + sizeof show->random, order = items + RECORDS * RECORD_BYTES;
    memset(show, 0, sizeof *show);
    for (uint32_t at = 0; at < words; at += 2)
        memcpy((uint8_t *)show + at, &(int16_t){(int16_t)value_at(game, base + at, 2)}, 2);
    show->random.state = (uint32_t)value_at(game, base + words, 4);
    for (uint32_t i = 0; i < (uint32_t)value_at(game, order + RECORDS * POINTER, 2); i++) {
        uint32_t at = (uint32_t)value_at(game, order + i * POINTER, POINTER);
        show->falling.items[i] = (record){value_at(game, at, 4),
                                          (int16_t)value_at(game, at + 4, 2),
                                          (int16_t)value_at(game, at + 6, 2),
                                          (int16_t)value_at(game, at + 8, 2),
                                          (uint8_t)value_at(game, at + 10, 1),
                                          value_at(game, at + 11, 1)};
        show->falling.order[show->falling.count++] = &show->falling.items[i];
    }
}

int vinyl_bot(const show_state *show) {
    const record *wanted = NULL, *feared = NULL;
    KIT_EACH(const record, disc, show->falling) {
        int away = abs(disc->lane - show->dancer_x), y = kit_fix16_whole(disc->y);
        if (disc->broken && away < 50 && y > 100 && y < DANCER_TOP + 70)
            feared = disc;
        if (!disc->broken && away - 30 < (STAGE_FLOOR - RECORD_SIZE - y) && (!wanted || disc->y > wanted->y))
            wanted = disc;
    }
    if (feared && !(wanted && wanted->y > feared->y)) {
        bool room_left = feared->lane > STAGE_LEFT + 100, room_right = feared->lane < STAGE_RIGHT - 100;
        return !room_right || (room_left && show->dancer_x < feared->lane) ? -1 : 1;
    }
    return !wanted || abs(wanted->lane - show->dancer_x) < 25 ? 0 : wanted->lane < show->dancer_x ? -1 : 1;
}

void play_vinyl(guest *game, int seed) {
    hold(game, 1 + seed, "");
    hold(game, 2, "return");
    wait_for_screen(game, "playing");
    for (show_state show; is_on_screen(game, "playing");) {
        read_show(game, &show);
        hold(game, 1, (const char *[]){"left", "", "right"}[vinyl_bot(&show) + 1]);
    }
    hold(game, 1, "");
}

// The speed from which braking at this rate just stops in the distance.
static double approach(double distance, double braking, double most) {
    return copysign(fmin(sqrt(2 * braking * fabs(distance)), fmin(fabs(distance) / 25, most)), distance);
}

void fly_lander(guest *game, const waypoint *points, size_t count) {
    wait_for_screen(game, "flying");
    for (bool lifting = false; is_on_screen(game, "flying");) {
        double across = points->x - FEET_X - game_value(game, "craft", CRAFT_X, 4) / 65536.0;
        double down = points->y - FEET_Y - game_value(game, "craft", CRAFT_Y, 4) / 65536.0;
        double spare_x = game_value(game, "craft", CRAFT_DX, 4) / 65536.0 - approach(across, 0.012, 1.6);
        double spare_y = game_value(game, "craft", CRAFT_DY, 4) / 65536.0 -
                         fmax(approach(down, 0.008, 1.3), count > 1 ? -1 : 0.45);
        lifting = spare_y > (lifting ? -0.1 : 0.1);
        hold(game, 1,
             (const char *[]){"", "left", "right", "up", "up left",
                              "up right"}[3 * lifting + (spare_x > 0.06    ? 1
                                                         : spare_x < -0.06 ? 2
                                                                           : 0)]);
        if (count > 1 && fabs(across) < (count > 2 ? 20 : 6) && fabs(down) < 20) {
            points++;
            count--;
        }
    }
}

// In pixels, from a place in the craft's body.
static double touchdown_value(const guest *game, size_t offset, int size) {
    return game_value(game, "craft", offset, size) / 256.0;
}

bool play_touchdown(guest *game, int seed) {
    static const waypoint pads[] = {{.x = 156, .y = 404}, {.x = 502, .y = 440}};
    hold(game, 1 + seed, "");
    hold(game, 2, "return");
    bool lifting = false;
    for (int frames = 0; frames < 20000; frames++) {
        int landings = game_value(game, "landings_made", 0, 2);
        if (landings == 5 || !game_value(game, "craft_left", 0, 2))
            return landings == 5;
        double across = pads[landings % 2].x - FEET_X - touchdown_value(game, 0, 4);
        double down = (fabs(across) > 8 ? 125 : pads[landings % 2].y) - FEET_Y - touchdown_value(game, 4, 4);
        double spare_x = touchdown_value(game, 8, 2) - approach(across, 0.012, 2);
        double spare_y =
            touchdown_value(game, 10, 2) - fmax(approach(down, 0.012, 2), fabs(across) > 8 ? -1 : 0.45);
        lifting = spare_y > (lifting ? -0.1 : 0.1);
        const char *side = spare_x > 0.06 ? "left" : spare_x < -0.06 ? "right" : "";
        hold(game, 1, text("%s %s", lifting ? "up" : "", side));
    }
    return false;
}
