#include "art/colour.h"

#include "base/text.h"

static const struct {
    const char *name;
    uint32_t rgb;
} named_colours[] = {
    {"black", 0x000000}, {"white", 0xFFFFFF},  {"red", 0xFF0000},  {"green", 0x00FF00},
    {"blue", 0x0000FF},  {"yellow", 0xFFFF00}, {"cyan", 0x00FFFF}, {"magenta", BS_MAGENTA},
};

bool bs_parse_colour(const char *text, bs_colour_name *colour) {
    for (size_t i = 0; i < BS_COUNT(named_colours); i++)
        if (bs_equal_ignoring_case(text, named_colours[i].name)) {
            *colour = (bs_colour_name){BS_BY_RGB, named_colours[i].rgb};
            return true;
        }
    bool hash = text[0] == '#';
    const char *digits = text + (hash || text[0] == '$' ? 1 : strncmp(text, "0x", 2) == 0 ? 2 : 0);
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    uint32_t value = (uint32_t)strtoull(digits, NULL, 16);
    int64_t index;
    if (digits[length])
        return false;
    if (length == 6)
        *colour = (bs_colour_name){BS_BY_RGB, value};
    else if (hash && length == 3)
        *colour =
            (bs_colour_name){BS_BY_RGB, ((value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF)) * 17};
    else if (length <= 3 && bs_parse_number(text, &index) && index < 256)
        *colour = (bs_colour_name){BS_BY_INDEX, (uint32_t)index};
    else
        return false;
    return true;
}

bool bs_setting_colour(const bs_settings *settings, const char *name, bs_colour_name *colour,
                       bs_diagnostics *diagnostics) {
    const char *text = bs_setting(settings, name);
    return !text || bs_parse_colour(text, colour) ||
           bs_bad_usage(diagnostics,
                        "--%s takes a colour (ff8800, '#f80', black) or a palette index, not \"%s\".", name,
                        text);
}

// A machine's highest level is full brightness.
static uint32_t channel_of_level(uint32_t level, int bits) {
    uint32_t most = (1u << bits) - 1;
    return (level * 255 + most / 2) / most;
}

uint32_t bs_reduce_colour(uint32_t rgb, int bits) {
    uint32_t reduced = 0;
    for (int shift = 0; shift < 24; shift += 8)
        reduced |= channel_of_level((rgb >> shift & 0xFF) >> (8 - bits), bits) << shift;
    return reduced;
}

uint32_t bs_round_colour(uint32_t rgb, int bits) {
    uint32_t most = (1u << bits) - 1, rounded = 0;
    for (int shift = 0; shift < 24; shift += 8)
        rounded |= channel_of_level(((rgb >> shift & 0xFF) * most + 127) / 255, bits) << shift;
    return rounded;
}

uint32_t bs_colour_distance(uint32_t a, uint32_t b) {
    static const int weights[3] = {2, 4, 3}; // blue, green, red
    int sum = 0;
    for (int i = 0; i < 3; i++) {
        int difference = (int)(a >> 8 * i & 0xFF) - (int)(b >> 8 * i & 0xFF);
        sum += weights[i] * difference * difference;
    }
    return (uint32_t)sum;
}

size_t bs_nearest_colour(const uint32_t *colours, size_t count, uint32_t rgb) {
    size_t nearest = 0;
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < count && least; i++) {
        uint32_t distance = bs_colour_distance(colours[i], rgb);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}
