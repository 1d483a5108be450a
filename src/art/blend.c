// A mode first makes one colour of the two, by the formulas of the W3C's "Compositing and Blending". That
// is laid on as a normal layer would be, and counts for as much as the colour beneath is opaque.
#include "art/blend.h"

#include "art/colour.h"

#include <math.h>

enum { RED, GREEN, BLUE };

// Rounds down below zero too, where C's division would not.
static int divided_by_256(int value) {
    return (value - (value < 0 ? 255 : 0)) / 256;
}

int bs_times_fraction(int a, int b) {
    int product = a * b + 0x80;
    return divided_by_256(product + divided_by_256(product));
}

static int channel(uint32_t colour, int shift) {
    return (int)(colour >> shift & 0xFF);
}

static int alpha_of(uint32_t colour) {
    return channel(colour, 24);
}

uint32_t bs_tint(uint32_t colour, uint32_t tint) {
    uint32_t result = 0;
    for (int shift = 0; shift < 32; shift += 8)
        result |= (uint32_t)bs_times_fraction(channel(colour, shift), channel(tint, shift)) << shift;
    return result;
}

static uint32_t lay_on(uint32_t under, uint32_t over, int opacity) {
    int alpha = bs_times_fraction(alpha_of(over), opacity);
    if (!alpha)
        return under;
    if (!alpha_of(under) || alpha == 255)
        return (uint32_t)alpha << 24 | (over & BS_RGB);
    int total = alpha + alpha_of(under) - bs_times_fraction(alpha_of(under), alpha);
    uint32_t result = (uint32_t)total << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        int from = channel(under, shift), to = channel(over, shift);
        result |= (uint32_t)(from + (to - from) * alpha / total) << shift;
    }
    return result;
}

// `share` 255ths of the way from one to the other.
static uint32_t mix(uint32_t from, uint32_t to, int share) {
    uint32_t result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        int start = channel(from, shift);
        result |= (uint32_t)(start + bs_times_fraction(channel(to, shift) - start, share)) << shift;
    }
    return result;
}

// a * 255 / b, from 0 to 255.
static int quotient(int a, int b) {
    if (a == 0)
        return 0;
    return a >= b ? 255 : (a * 255 + b / 2) / b;
}

static int screen(int under, int over) {
    return under + over - bs_times_fraction(under, over);
}

static int hard_light(int base, int light) {
    return light < 128 ? bs_times_fraction(base, 2 * light) : screen(base, 2 * light - 255);
}

static int soft_light(int under, int over) {
    double base = under / 255.0, light = over / 255.0;
    double lightest = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : sqrt(base);
    double result = light <= 0.5 ? base - (1 - 2 * light) * base * (1 - base)
                                 : base + (2 * light - 1) * (lightest - base);
    return (int)lround(result * 255);
}

static int combine_channel(int under, int over, bs_blend_mode mode) {
    switch (mode) {
    case BS_BLEND_MULTIPLY: return bs_times_fraction(under, over);
    case BS_BLEND_SCREEN: return screen(under, over);
    case BS_BLEND_OVERLAY: return hard_light(over, under);
    case BS_BLEND_DARKEN: return BS_MIN(under, over);
    case BS_BLEND_LIGHTEN: return BS_MAX(under, over);
    case BS_BLEND_DODGE: return quotient(under, 255 - over);
    case BS_BLEND_BURN: return 255 - quotient(255 - under, over);
    case BS_BLEND_HARD_LIGHT: return hard_light(under, over);
    case BS_BLEND_SOFT_LIGHT: return soft_light(under, over);
    case BS_BLEND_DIFFERENCE: return abs(under - over);
    case BS_BLEND_EXCLUSION: return under + over - 2 * bs_times_fraction(under, over);
    case BS_BLEND_ADD: return BS_MIN(under + over, 255);
    case BS_BLEND_SUBTRACT: return BS_MAX(under - over, 0);
    case BS_BLEND_DIVIDE: return quotient(under, over);
    default: return over;
    }
}

typedef struct {
    double at[3]; // each from 0 to 1
} shade;

static shade shade_of(uint32_t colour) {
    return (shade){{channel(colour, 16) / 255.0, channel(colour, 8) / 255.0, channel(colour, 0) / 255.0}};
}

static double least(shade colour) {
    return fmin(colour.at[RED], fmin(colour.at[GREEN], colour.at[BLUE]));
}

static double most(shade colour) {
    return fmax(colour.at[RED], fmax(colour.at[GREEN], colour.at[BLUE]));
}

static double luminosity(shade colour) {
    return 0.3 * colour.at[RED] + 0.59 * colour.at[GREEN] + 0.11 * colour.at[BLUE];
}

static shade with_luminosity_of(shade colour, shade model) {
    double change = luminosity(model) - luminosity(colour);
    for (int i = 0; i < 3; i++)
        colour.at[i] += change;
    // Channels that have left their range are drawn in toward grey.
    double grey = luminosity(colour), low = least(colour), high = most(colour);
    for (int i = 0; i < 3; i++) {
        if (low < 0 && low < grey)
            colour.at[i] = grey + (colour.at[i] - grey) * grey / (grey - low);
        if (high > 1 && high > grey)
            colour.at[i] = grey + (colour.at[i] - grey) * (1 - grey) / (high - grey);
    }
    return colour;
}

// Where channels are equal, Aseprite may take one for both the least and the middle. We follow it, since
// the artist chose the colours that it showed.
static int middle_channel(const double *at) {
    if (at[RED] > at[GREEN])
        return at[GREEN] > at[BLUE] ? GREEN : at[RED] > at[BLUE] ? BLUE : RED;
    if (at[GREEN] > at[BLUE])
        return at[BLUE] > at[RED] ? BLUE : RED;
    return GREEN;
}

static shade with_saturation_of(shade colour, shade model) {
    double *at = colour.at, saturation = most(model) - least(model);
    int low = BLUE, high = BLUE, middle = middle_channel(at);
    for (int i = GREEN; i >= RED; i--) {
        low = at[i] < at[low] ? i : low;
        high = at[i] > at[high] ? i : high;
    }
    bool is_grey = at[high] <= at[low];
    at[middle] = is_grey ? 0 : (at[middle] - at[low]) * saturation / (at[high] - at[low]);
    at[high] = is_grey ? 0 : saturation;
    at[low] = 0;
    return colour;
}

static uint32_t combine_whole(shade under, shade over, bs_blend_mode mode) {
    shade result = mode == BS_BLEND_HUE          ? with_saturation_of(over, under)
                   : mode == BS_BLEND_SATURATION ? with_saturation_of(under, over)
                   : mode == BS_BLEND_COLOUR     ? over
                                                 : under;
    result = with_luminosity_of(result, mode == BS_BLEND_LUMINOSITY ? over : under);
    uint32_t rgb = 0;
    for (int i = 0; i < 3; i++)
        rgb = rgb << 8 | (uint32_t)(255 * fmin(fmax(result.at[i], 0), 1));
    return rgb;
}

static uint32_t combine(uint32_t under, uint32_t over, bs_blend_mode mode) {
    if (mode >= BS_BLEND_HUE && mode <= BS_BLEND_LUMINOSITY)
        return combine_whole(shade_of(under), shade_of(over), mode);
    uint32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8)
        rgb |= (uint32_t)combine_channel(channel(under, shift), channel(over, shift), mode) << shift;
    return rgb;
}

uint32_t bs_blend(uint32_t under, uint32_t over, int opacity, bs_blend_mode mode) {
    uint32_t normal = lay_on(under, over, opacity);
    if (mode == BS_BLEND_NORMAL || !alpha_of(under))
        return normal;
    uint32_t blended = lay_on(under, (over & BS_OPAQUE) | combine(under, over, mode), opacity);
    int overlap = bs_times_fraction(alpha_of(under), bs_times_fraction(alpha_of(over), opacity));
    return mix(mix(normal, blended, alpha_of(under)), blended, overlap);
}
