#include "player/replay.h"

#include "base/file.h"
#include "base/text.h"

enum { VERSION = 1, MOST_FRAMES = 100000000, MOST_STEPS = 1000000 };

static bool read_heading(const char *path, int number, char *line, bs_diagnostics *diagnostics) {
    const char *first = bs_next_word(&line, " \t"), *second = bs_next_word(&line, " \t"),
               *third = bs_next_word(&line, " \t");
    int64_t version;
    if (!third || !bs_equal_ignoring_case(first, "blitsmith") || !bs_equal_ignoring_case(second, "replay") ||
        !bs_parse_number(third, &version) || version < 1)
        return bs_bad_input(diagnostics, "%s:%d: a replay begins with the line \"blitsmith replay %d\".",
                            path, number, VERSION);
    return version <= VERSION ||
           bs_bad_input(diagnostics,
                        "%s:%d: the replay is of version %" PRId64 ", and this Blitsmith reads up to %d. "
                        "Use a newer one.",
                        path, number, version, VERSION);
}

static bool read_mouse(char *word, bs_input *input) {
    const char *across = bs_next_word(&word, ","), *down = bs_next_word(&word, "");
    int64_t x, y;
    if (!down || !bs_parse_number(across, &x) || !bs_parse_number(down, &y) || x < 0 || y < 0 ||
        x > INT16_MAX || y > INT16_MAX)
        return false;
    input->mouse_x = (int)x;
    input->mouse_y = (int)y;
    return true;
}

static bool read_step(const char *path, int number, char *line, bs_replay *replay,
                      bs_diagnostics *diagnostics) {
    if (replay->steps.count == MOST_STEPS)
        return bs_bad_input(diagnostics, "%s:%d: over the limit of %d steps.", path, number, MOST_STEPS);
    bs_replay_step *step = BS_APPEND(replay->steps);
    if (replay->steps.count > 1) {
        step->input.mouse_x = step[-1].input.mouse_x;
        step->input.mouse_y = step[-1].input.mouse_y;
    }
    char *word = bs_next_word(&line, " \t");
    if (!bs_parse_number(word, &step->frames) || step->frames < 1 || step->frames > MOST_FRAMES)
        return bs_bad_input(diagnostics,
                            "%s:%d: a line begins with a number of frames from 1 to %d, not \"%s\".", path,
                            number, MOST_FRAMES, word);
    while ((word = bs_next_word(&line, " \t"))) {
        if (*word == '@') {
            if (!read_mouse(word + 1, &step->input))
                return bs_bad_input(diagnostics, "%s:%d: the mouse's place is written as in @320,240.", path,
                                    number);
            continue;
        }
        int key = bs_key_named(word);
        if (key < 0)
            return bs_bad_input(
                diagnostics,
                "%s:%d: there is no key \"%s\". Keys are like a, 7, space, return, left, shift and pad-a.",
                path, number, word);
        step->input.held[key] = true;
    }
    return true;
}

bool bs_read_replay(const char *path, bs_replay *replay, bs_diagnostics *diagnostics) {
    bs_buffer text = {0};
    bool good = bs_read_text(path, &text, diagnostics), begun = false;
    int number = 0;
    for (char *rest = (char *)text.data, *line; good && (line = bs_next_line(&rest));) {
        number++;
        line[strcspn(line, "#")] = 0;
        if (!*line)
            continue;
        good = begun ? read_step(path, number, line, replay, diagnostics)
                     : read_heading(path, number, line, diagnostics);
        begun = true;
    }
    bs_buffer_free(&text);
    return good && (begun || read_heading(path, 1, (char[]){0}, diagnostics));
}

void bs_write_replay(const bs_replay *replay, bs_buffer *out) {
    bs_buffer_printf(out, "blitsmith replay %d\n# A number of frames, then what is held during them.\n",
                     VERSION);
    BS_EACH(const bs_replay_step, step, replay->steps) {
        bs_buffer_printf(out, "%" PRId64, step->frames);
        for (int key = 0; key < BS_KEYS; key++)
            if (step->input.held[key]) {
                bs_buffer_printf(out, " ");
                bs_add_key_name(out, key);
            }
        const bs_input *before = step > replay->steps.at ? &step[-1].input : &(bs_input){0};
        if (step->input.mouse_x != before->mouse_x || step->input.mouse_y != before->mouse_y)
            bs_buffer_printf(out, " @%d,%d", step->input.mouse_x, step->input.mouse_y);
        bs_buffer_printf(out, "\n");
    }
}

void bs_replay_add(bs_replay *replay, const bs_input *input) {
    size_t count = replay->steps.count;
    const bs_input *last = count ? &replay->steps.at[count - 1].input : NULL;
    if (last && memcmp(last->held, input->held, sizeof input->held) == 0 && last->mouse_x == input->mouse_x &&
        last->mouse_y == input->mouse_y)
        replay->steps.at[count - 1].frames++;
    else
        *BS_APPEND(replay->steps) = (bs_replay_step){*input, 1};
}

const bs_input *bs_replay_input(const bs_replay *replay) {
    return replay->step < replay->steps.count ? &replay->steps.at[replay->step].input : NULL;
}

void bs_replay_advance(bs_replay *replay) {
    if (replay->step < replay->steps.count && ++replay->frame == replay->steps.at[replay->step].frames) {
        replay->step++;
        replay->frame = 0;
    }
}
